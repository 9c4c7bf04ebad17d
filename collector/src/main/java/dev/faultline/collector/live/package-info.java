@NullMarked
package dev.faultline.collector.live;

import org.jspecify.annotations.NullMarked;

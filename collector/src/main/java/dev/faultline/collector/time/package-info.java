@NullMarked
package dev.faultline.collector.time;

import org.jspecify.annotations.NullMarked;

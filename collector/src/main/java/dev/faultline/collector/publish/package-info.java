@NullMarked
package dev.faultline.collector.publish;

import org.jspecify.annotations.NullMarked;

@NullMarked
package dev.faultline.collector.kubectl;

import org.jspecify.annotations.NullMarked;

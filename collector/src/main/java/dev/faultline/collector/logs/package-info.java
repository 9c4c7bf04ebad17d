@NullMarked
package dev.faultline.collector.logs;

import org.jspecify.annotations.NullMarked;

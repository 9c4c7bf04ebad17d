@NullMarked
package dev.faultline.collector.sift;

import org.jspecify.annotations.NullMarked;

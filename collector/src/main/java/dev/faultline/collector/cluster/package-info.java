@NullMarked
package dev.faultline.collector.cluster;

import org.jspecify.annotations.NullMarked;

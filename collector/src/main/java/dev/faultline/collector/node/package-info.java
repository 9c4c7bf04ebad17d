@NullMarked
package dev.faultline.collector.node;

import org.jspecify.annotations.NullMarked;

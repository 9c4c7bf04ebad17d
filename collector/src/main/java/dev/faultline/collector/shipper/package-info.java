@NullMarked
package dev.faultline.collector.shipper;

import org.jspecify.annotations.NullMarked;

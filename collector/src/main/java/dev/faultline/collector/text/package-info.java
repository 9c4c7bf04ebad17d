@NullMarked
package dev.faultline.collector.text;

import org.jspecify.annotations.NullMarked;

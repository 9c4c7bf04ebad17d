@NullMarked
package dev.faultline.collector;

import org.jspecify.annotations.NullMarked;

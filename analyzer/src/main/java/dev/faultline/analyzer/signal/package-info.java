@NullMarked
package dev.faultline.analyzer.signal;

import org.jspecify.annotations.NullMarked;

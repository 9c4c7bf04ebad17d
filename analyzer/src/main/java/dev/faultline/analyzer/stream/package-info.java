@NullMarked
package dev.faultline.analyzer.stream;

import org.jspecify.annotations.NullMarked;

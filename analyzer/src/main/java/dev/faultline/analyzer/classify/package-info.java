@NullMarked
package dev.faultline.analyzer.classify;

import org.jspecify.annotations.NullMarked;

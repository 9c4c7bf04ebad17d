@NullMarked
package dev.faultline.analyzer.patterns;

import org.jspecify.annotations.NullMarked;

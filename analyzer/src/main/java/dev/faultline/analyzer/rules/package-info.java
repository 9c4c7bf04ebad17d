@NullMarked
package dev.faultline.analyzer.rules;

import org.jspecify.annotations.NullMarked;

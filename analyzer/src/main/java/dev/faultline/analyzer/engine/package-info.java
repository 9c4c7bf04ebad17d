@NullMarked
package dev.faultline.analyzer.engine;

import org.jspecify.annotations.NullMarked;

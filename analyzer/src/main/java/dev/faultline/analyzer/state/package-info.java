@NullMarked
package dev.faultline.analyzer.state;

import org.jspecify.annotations.NullMarked;

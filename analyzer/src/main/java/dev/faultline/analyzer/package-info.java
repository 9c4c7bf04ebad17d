@NullMarked
package dev.faultline.analyzer;

import org.jspecify.annotations.NullMarked;

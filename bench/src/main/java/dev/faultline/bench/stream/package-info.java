@NullMarked
package dev.faultline.bench.stream;

import org.jspecify.annotations.NullMarked;

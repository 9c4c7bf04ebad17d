@NullMarked
package dev.faultline.bench.traffic;

import org.jspecify.annotations.NullMarked;

@NullMarked
package dev.faultline.bench.collectors;

import org.jspecify.annotations.NullMarked;

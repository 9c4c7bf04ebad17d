@NullMarked
package dev.faultline.bench.state;

import org.jspecify.annotations.NullMarked;

@NullMarked
package dev.faultline.bench.drills;

import org.jspecify.annotations.NullMarked;

@NullMarked
package dev.faultline.bench.files;

import org.jspecify.annotations.NullMarked;

@NullMarked
package dev.faultline.bench.micro;

import org.jspecify.annotations.NullMarked;

@NullMarked
package dev.faultline.schemas;

import org.jspecify.annotations.NullMarked;

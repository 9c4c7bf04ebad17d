@NullMarked
package dev.faultline.history;

import org.jspecify.annotations.NullMarked;

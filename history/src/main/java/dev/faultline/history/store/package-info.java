@NullMarked
package dev.faultline.history.store;

import org.jspecify.annotations.NullMarked;

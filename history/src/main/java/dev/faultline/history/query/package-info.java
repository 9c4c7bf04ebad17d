@NullMarked
package dev.faultline.history.query;

import org.jspecify.annotations.NullMarked;

@NullMarked
package dev.faultline.history.feed;

import org.jspecify.annotations.NullMarked;

@NullMarked
package dev.faultline.history.view;

import org.jspecify.annotations.NullMarked;

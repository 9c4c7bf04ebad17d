@NullMarked
package dev.faultline.history.client;

import org.jspecify.annotations.NullMarked;

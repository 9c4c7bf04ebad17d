@NullMarked
package dev.faultline.router.receivers;

import org.jspecify.annotations.NullMarked;

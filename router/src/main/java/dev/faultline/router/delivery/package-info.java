@NullMarked
package dev.faultline.router.delivery;

import org.jspecify.annotations.NullMarked;

@NullMarked
package dev.faultline.router.state;

import org.jspecify.annotations.NullMarked;

@NullMarked
package dev.faultline.router.notices;

import org.jspecify.annotations.NullMarked;

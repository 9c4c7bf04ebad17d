@NullMarked
package dev.faultline.schemas.status;

import org.jspecify.annotations.NullMarked;

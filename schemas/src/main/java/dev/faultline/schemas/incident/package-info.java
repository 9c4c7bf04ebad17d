@NullMarked
package dev.faultline.schemas.incident;

import org.jspecify.annotations.NullMarked;

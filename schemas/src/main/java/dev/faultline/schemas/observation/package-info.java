@NullMarked
package dev.faultline.schemas.observation;

import org.jspecify.annotations.NullMarked;

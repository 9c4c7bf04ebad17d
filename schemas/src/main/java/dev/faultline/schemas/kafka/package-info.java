@NullMarked
package dev.faultline.schemas.kafka;

import org.jspecify.annotations.NullMarked;

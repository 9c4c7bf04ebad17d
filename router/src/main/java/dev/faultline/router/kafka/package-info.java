@NullMarked
package dev.faultline.router.kafka;

import org.jspecify.annotations.NullMarked;

@NullMarked
package dev.faultline.collector.redact;

import org.jspecify.annotations.NullMarked;

@NullMarked
package dev.faultline.collector.files;

import org.jspecify.annotations.NullMarked;

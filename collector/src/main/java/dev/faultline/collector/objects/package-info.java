@NullMarked
package dev.faultline.collector.objects;

import org.jspecify.annotations.NullMarked;

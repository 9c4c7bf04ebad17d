@NullMarked
package dev.faultline.cli.output;

import org.jspecify.annotations.NullMarked;

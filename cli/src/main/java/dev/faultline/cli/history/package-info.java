@NullMarked
package dev.faultline.cli.history;

import org.jspecify.annotations.NullMarked;

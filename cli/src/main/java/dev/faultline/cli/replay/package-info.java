@NullMarked
package dev.faultline.cli.replay;

import org.jspecify.annotations.NullMarked;

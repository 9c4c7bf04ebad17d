@NullMarked
package dev.faultline.cli.rules;

import org.jspecify.annotations.NullMarked;

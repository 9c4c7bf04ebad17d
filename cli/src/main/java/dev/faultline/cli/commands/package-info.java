@NullMarked
package dev.faultline.cli.commands;

import org.jspecify.annotations.NullMarked;

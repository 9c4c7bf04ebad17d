@NullMarked
package dev.faultline.cli.config;

import org.jspecify.annotations.NullMarked;

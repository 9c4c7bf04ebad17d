@NullMarked
package dev.faultline.cli.routing;

import org.jspecify.annotations.NullMarked;

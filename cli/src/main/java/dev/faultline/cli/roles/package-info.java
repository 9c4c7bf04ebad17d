@NullMarked
package dev.faultline.cli.roles;

import org.jspecify.annotations.NullMarked;

@NullMarked
package dev.faultline.cli.service;

import org.jspecify.annotations.NullMarked;

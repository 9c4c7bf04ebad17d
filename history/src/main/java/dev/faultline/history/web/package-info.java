@NullMarked
package dev.faultline.history.web;

import org.jspecify.annotations.NullMarked;

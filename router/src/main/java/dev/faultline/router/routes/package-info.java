@NullMarked
package dev.faultline.router.routes;

import org.jspecify.annotations.NullMarked;

package dev.faultline.router.receivers;

import dev.faultline.router.notices.Brief;

/** Addresses of incident pages. {@code base} has no trailing slash. */
public record Links(String base) {
    public String of(Brief incident) {
        return base + "/incidents/" + incident.id();
    }
}

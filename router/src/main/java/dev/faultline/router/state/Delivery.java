package dev.faultline.router.state;

import dev.faultline.router.notices.Notice;

/** A notice that one endpoint has yet to accept. {@code sequence} gives the order. */
public record Delivery(long sequence, String receiver, int replica, Notice notice) {
    public String incidentId() {
        return notice.incident().id();
    }
}

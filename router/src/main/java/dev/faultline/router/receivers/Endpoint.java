package dev.faultline.router.receivers;

import java.net.URI;
import org.jspecify.annotations.Nullable;

/** Where requests go. Both parts are secrets. */
public record Endpoint(URI address, @Nullable String authorization) {
    @Override
    public String toString() {
        return "Endpoint[hidden]";
    }
}

package dev.faultline.router.receivers;

import dev.faultline.schemas.Json;
import java.util.Map;

/** One HTTP request. It may hold secrets. */
public record Message(String method, Map<String, String> headers, String body) {
    static Message json(Object content) {
        return new Message("POST", Map.of(), Json.text(content));
    }

    @Override
    public String toString() {
        return "Message[hidden]";
    }
}

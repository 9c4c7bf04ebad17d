package dev.faultline.schemas.incident;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.time.Instant;
import java.util.Locale;
import java.util.function.BiConsumer;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;

/** The binary-mode CloudEvents headers of a record on the incident topic. */
public final class CloudEvents {
    private CloudEvents() {}

    public static Headers headers(Incident incident, Instant published) {
        Headers headers = new RecordHeaders();
        BiConsumer<String, String> header = (name, value) -> headers.add(name, value.getBytes(UTF_8));
        header.accept("ce_specversion", "1.0");
        header.accept("ce_id", incident.id() + "-" + incident.revision());
        header.accept("ce_source", "/faultline/" + URLEncoder.encode(incident.cluster(), UTF_8));
        header.accept(
                "ce_type", "dev.faultline.incident." + incident.status().name().toLowerCase(Locale.ROOT));
        header.accept("ce_subject", incident.id());
        header.accept("ce_time", published.toString());
        header.accept("content-type", "application/json");
        return headers;
    }
}

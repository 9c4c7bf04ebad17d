package dev.faultline.collector.shipper;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.faultline.collector.Trees;
import dev.faultline.collector.logs.JsonLogs;
import dev.faultline.collector.logs.LogLine;
import dev.faultline.collector.time.AnchoredDating;
import dev.faultline.collector.time.Dating;
import dev.faultline.collector.time.Timestamps;
import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.Timing;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads journal entries as Fluent Bit, Vector and the OpenTelemetry collector write them to Kafka. */
public final class ShippedRecords {
    /** {@code written} is by the node's clock, and null if the record gives no time. */
    public record Line(@Nullable String node, @Nullable Instant written, Body.Log body) {}

    private ShippedRecords() {}

    /**
     * {@code nodeField} names the field that holds the node's name, if the host name is not it.
     *
     * @throws IllegalArgumentException if the value is in none of the formats
     */
    public static List<Line> read(byte[] value, @Nullable String nodeField, Instant now) {
        JsonNode json = Trees.json(new String(value, UTF_8))
                .orElseThrow(() -> new IllegalArgumentException(
                        "it is not JSON; set the shipper's encoding to json or otlp_json"));
        List<JsonNode> entries = json.has("resourceLogs")
                ? openTelemetry(json)
                : json.isArray() ? json.valueStream().toList() : List.of(json);
        return entries.stream().map(entry -> line(entry, nodeField, now)).toList();
    }

    private static List<JsonNode> openTelemetry(JsonNode json) {
        List<JsonNode> entries = new ArrayList<>();
        for (JsonNode resource : Trees.items(json, "resourceLogs")) {
            for (JsonNode record : Trees.items(resource, "scopeLogs").stream()
                    .flatMap(scope -> Trees.items(scope, "logRecords").stream())
                    .toList()) {
                ObjectNode entry = Trees.mapper().createObjectNode();
                Stream.of(
                                Trees.items(resource.path("resource"), "attributes"),
                                Trees.items(record, "attributes"),
                                Trees.items(record.path("body").path("kvlistValue"), "values"))
                        .flatMap(List::stream)
                        .forEach(pair -> entry.put(
                                Trees.textOr(pair, "key", ""),
                                Trees.text(pair.path("value"), "stringValue", "intValue")));
                Optional.ofNullable(Trees.text(record.path("body"), "stringValue"))
                        .ifPresent(text -> entry.put("MESSAGE", text));
                entries.add(entry.put("timestamp", Trees.text(record, "timeUnixNano", "observedTimeUnixNano")));
            }
        }
        return entries;
    }

    private static Line line(JsonNode entry, @Nullable String nodeField, Instant now) {
        // Shippers can strip the journal's leading underscores, and change the case of its names.
        ObjectNode fields = Trees.mapper().createObjectNode();
        entry.properties()
                .forEach(field -> fields.set(
                        field.getKey().replaceFirst("^[_@]+", "").toUpperCase(Locale.ROOT), field.getValue()));
        if (!fields.has("MESSAGE")) {
            throw new IllegalArgumentException("it has no MESSAGE field");
        }
        fields.put("_COMM", Trees.text(fields, "COMM", "SYSTEMD_UNIT"));
        Dating dating = AnchoredDating.live(now);
        LogLine line = requireNonNull(JsonLogs.read(fields, dating));
        String time = requireNonNullElse(
                Trees.text(fields, "SOURCE_REALTIME_TIMESTAMP", "REALTIME_TIMESTAMP", "TIMESTAMP", "DATE"), "");
        Timing timing = time.matches("\\d{9,19}(?:\\.\\d+)?|\\d\\.\\d+E\\d{1,2}")
                ? Timestamps.epoch(Double.parseDouble(time), dating)
                : Timestamps.timing(time, dating);
        String host = Optional.ofNullable(nodeField == null ? null : Trees.text(entry, nodeField))
                .orElse(Trees.text(fields, "K8S.NODE.NAME", "HOSTNAME", "HOST", "HOST.NAME"));
        return new Line(
                host == null ? null : host.toLowerCase(Locale.ROOT),
                timing.undated() ? null : timing.time(),
                new Body.Log(line.program(), line.level(), line.message()));
    }
}

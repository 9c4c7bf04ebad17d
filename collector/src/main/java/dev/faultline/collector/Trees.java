package dev.faultline.collector;

import static java.util.Objects.requireNonNullElse;

import dev.faultline.collector.time.Timestamps;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** JSON and YAML trees in which any field may be missing or of the wrong type. */
public final class Trees {
    private static final JsonMapper JSON = new JsonMapper();

    /** Loaded only when a file has YAML in it. */
    private static final class Yaml {
        static final YAMLMapper MAPPER = new YAMLMapper();
    }

    private Trees() {}

    public static JsonMapper mapper() {
        return JSON;
    }

    public static Optional<JsonNode> json(String text) {
        try {
            return Optional.of(JSON.readTree(text));
        } catch (JacksonException e) {
            return Optional.empty();
        }
    }

    public static Optional<JsonNode> yaml(String text) {
        try {
            return Optional.of(Yaml.MAPPER.readTree(text));
        } catch (RuntimeException e) { // The YAML parser lets some of its own exceptions through.
            return Optional.empty();
        }
    }

    /** The first of the fields that has a value other than an empty one. */
    public static @Nullable String text(JsonNode parent, String... fields) {
        for (String field : fields) {
            JsonNode value = parent.path(field);
            if (value.isValueNode() && !value.isNull() && !value.asString("").isEmpty()) {
                return value.asString("");
            }
        }
        return null;
    }

    public static String textOr(JsonNode parent, String field, String otherwise) {
        return requireNonNullElse(text(parent, field), otherwise);
    }

    public static List<JsonNode> items(JsonNode parent, String... fields) {
        return Arrays.stream(fields)
                .map(parent::path)
                .filter(JsonNode::isArray)
                .flatMap(JsonNode::valueStream)
                .toList();
    }

    /** The first of the fields that holds a date. */
    public static Optional<Instant> time(JsonNode parent, String... fields) {
        return Arrays.stream(fields)
                .flatMap(field -> Timestamps.parse(textOr(parent, field, ""), ZoneOffset.UTC).stream())
                .findFirst();
    }
}

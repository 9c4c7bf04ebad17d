package dev.faultline.collector.cluster;

import dev.faultline.collector.Trees;
import java.io.InputStream;
import java.util.function.Consumer;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;

/** One page of a list. Its items are handed over as they are read, so that only one is in memory. */
final class ListPage {
    private static final ObjectReader VALUES =
            Trees.mapper().reader().without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private ListPage() {}

    /** Returns the list's metadata, which is a missing node if it has none. */
    static JsonNode read(InputStream body, Consumer<JsonNode> items) {
        JsonNode metadata = Trees.mapper().missingNode();
        try (JsonParser parser = VALUES.createParser(body)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                return metadata;
            }
            for (String field = parser.nextName(); field != null; field = parser.nextName()) {
                if (parser.nextToken() == JsonToken.START_ARRAY && field.equals("items")) {
                    while (parser.nextToken() != JsonToken.END_ARRAY) {
                        items.accept(VALUES.readTree(parser));
                    }
                } else if (field.equals("metadata")) {
                    metadata = VALUES.readTree(parser);
                } else {
                    parser.skipChildren();
                }
            }
        }
        return metadata;
    }
}

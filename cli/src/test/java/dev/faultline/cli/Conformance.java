package dev.faultline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.faultline.collector.Trees;
import dev.faultline.schemas.Json;
import dev.faultline.schemas.Resources;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Checks records against the published schemas, made strict so that a field which they do not describe fails too. */
public final class Conformance {
    private static final Map<String, Schema> SCHEMAS = new ConcurrentHashMap<>();

    private Conformance() {}

    public static void check(String name, String json) {
        assertThat(SCHEMAS.computeIfAbsent(name, Conformance::load)
                        .validate(Trees.mapper().readTree(json)))
                .as(json)
                .isEmpty();
    }

    private static Schema load(String name) {
        JsonNode schema =
                Trees.mapper().readTree(Resources.under(Json.class, "schemas").get(name + ".v1.json"));
        close(schema);
        return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(schema);
    }

    private static void close(JsonNode schema) {
        schema.forEach(Conformance::close);
        if (schema instanceof ObjectNode object && object.has("properties")) {
            object.put("additionalProperties", false);
        }
    }
}

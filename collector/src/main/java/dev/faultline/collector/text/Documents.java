package dev.faultline.collector.text;

import static java.util.Objects.requireNonNull;

import dev.faultline.collector.Entry;
import dev.faultline.collector.Trees;
import dev.faultline.collector.objects.Events;
import dev.faultline.collector.objects.States;
import dev.faultline.collector.time.Dating;
import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.Place;
import dev.faultline.schemas.observation.Timing;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Turns JSON and YAML values into entries: events, objects, lists of them, and fragments of their status. */
final class Documents {
    /** These have no state worth reading, and their contents must not leave the file. */
    private static final Set<String> PRIVATE_KINDS = Set.of("Secret", "ConfigMap", "Config");

    private final Dating dating;
    private final Consumer<Entry> sink;
    private final Set<Optional<String>> listedNamespaces = new LinkedHashSet<>();

    Documents(Dating dating, Consumer<Entry> sink) {
        this.dating = dating;
        this.sink = sink;
    }

    /** Whether the value was understood. */
    boolean read(JsonNode value, long line) {
        JsonNode json = whole(value.has("object") && value.has("type") ? value.path("object") : value);
        if (json.path("items").isArray()) {
            startList();
            Trees.items(json, "items").forEach(item -> read(item, line));
            endList(line);
            return true;
        }
        if (Events.isEvent(json)) {
            Events event = new Events(json);
            Timing timing = event.lastSeen().map(dating::exact).orElseGet(dating::undated);
            sink.accept(new Entry(line, timing.lasting(event.lasted()), event.place(), event.body()));
            return true;
        }
        String kind = States.kindOf(json);
        if (kind != null
                && !PRIVATE_KINDS.contains(kind)
                && (json.path("status").isObject() || json.path("spec").isObject())) {
            readState(kind, json, line);
        }
        return kind != null && !kind.equals("Status");
    }

    void startList() {
        listedNamespaces.clear();
    }

    /** The list was read to its end, so pods that it lacks are gone. */
    void endList(long line) {
        listedNamespaces.forEach(namespace -> sink.accept(new Entry(
                line, dating.undated(), Place.ofWorkload(namespace.orElse(null), null), new Body.Listing(null))));
        listedNamespaces.clear();
    }

    private void readState(String kind, JsonNode json, long line) {
        // A node says when it was last seen. Other objects only show that the input is no older than their last change.
        Timing updated = new States(kind, json, dating.anchor())
                .updated()
                .map(dating::exact)
                .orElseGet(dating::undated);
        Timing timing = kind.equals("Node") ? updated : dating.undated();
        States states = new States(kind, json, requireNonNull(timing.time()));
        sink.accept(new Entry(line, timing.lasting(states.lasted()), states.place(), states.state()));
        if (kind.equals("Pod")) {
            listedNamespaces.add(Optional.ofNullable(states.place().namespace()));
        }
    }

    /** Puts a fragment back where it belongs in an object. */
    private static JsonNode whole(JsonNode value) {
        JsonNode first = value.isArray() ? value.path(0) : value;
        ObjectNode object = Trees.mapper().createObjectNode();
        if (first.has("lastTransitionTime")
                || first.has("lastHeartbeatTime")
                || first.has("lastState")
                || first.path("state").isObject()) {
            String field = first.has("lastState") || first.has("state") ? "containerStatuses" : "conditions";
            object.putObject("status")
                    .set(field, value.isArray() ? value : object.arrayNode().add(value));
            return object;
        }
        if (value.path("conditions").isArray()
                || value.path("containerStatuses").isArray()) {
            return object.set("status", value);
        }
        return value;
    }
}

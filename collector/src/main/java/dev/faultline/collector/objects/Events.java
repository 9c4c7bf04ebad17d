package dev.faultline.collector.objects;

import static java.util.Objects.requireNonNullElse;

import dev.faultline.collector.Trees;
import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.Place;
import dev.faultline.schemas.observation.WorkloadNames;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** An event of either API, {@code core/v1} or {@code events.k8s.io/v1}. */
public record Events(JsonNode json) {
    public static boolean isEvent(JsonNode json) {
        return json.has("involvedObject") || json.has("regarding");
    }

    /** The place of the object that an event is about. */
    public static Place placeOf(@Nullable String kind, @Nullable String namespace, @Nullable String name) {
        if (kind == null || name == null) {
            return Place.ofWorkload(namespace, null);
        }
        return switch (kind) {
            case "Pod" -> Place.ofPod(namespace, name);
            case "Node" -> Place.ofNode(name);
            case "ReplicaSet", "Job" -> Place.ofWorkload(namespace, WorkloadNames.ofOwner(name));
            default -> Place.ofWorkload(namespace, name);
        };
    }

    /** The container in a field path such as {@code spec.containers{web}}. */
    public static @Nullable String containerOf(@Nullable String fieldPath) {
        int open = fieldPath == null ? -1 : fieldPath.indexOf('{');
        return fieldPath != null && open >= 0 && fieldPath.endsWith("}")
                ? fieldPath.substring(open + 1, fieldPath.length() - 1)
                : null;
    }

    public Body.Event body() {
        long count = json.path("series")
                .path("count")
                .asLong(json.path("count").asLong(json.path("deprecatedCount").asLong(1)));
        return new Body.Event(
                Trees.text(json.path("metadata"), "name"),
                Trees.text(object(), "kind"),
                Trees.text(json, "type"),
                Trees.text(json, "reason"),
                reporter(),
                requireNonNullElse(Trees.text(json, "message", "note"), ""),
                count);
    }

    public Place place() {
        String kind = Trees.text(object(), "kind");
        String namespace = Optional.ofNullable(Trees.text(object(), "namespace"))
                .orElse(Trees.text(json.path("metadata"), "namespace"));
        Place place = placeOf(kind, namespace, Trees.text(object(), "name"));
        if (!"Pod".equals(kind)) {
            return place;
        }
        // Other reporters give the host that they run on, which is not the pod's.
        String host = Optional.ofNullable(Trees.text(source(), "host")).orElse(Trees.text(json, "reportingInstance"));
        return place.withNode("kubelet".equals(reporter()) ? host : null)
                .withPodUid(Trees.text(object(), "uid"))
                .withContainer(containerOf(Trees.text(object(), "fieldPath")));
    }

    public Optional<Instant> lastSeen() {
        return Trees.time(json.path("series"), "lastObservedTime")
                .or(() -> Trees.time(json, "lastTimestamp", "deprecatedLastTimestamp"))
                .or(this::firstSeen);
    }

    public Duration lasted() {
        return firstSeen()
                .flatMap(first -> lastSeen().map(last -> Duration.between(first, last)))
                .orElse(Duration.ZERO);
    }

    private Optional<Instant> firstSeen() {
        return Trees.time(json, "eventTime", "firstTimestamp", "deprecatedFirstTimestamp")
                .or(() -> Trees.time(json.path("metadata"), "creationTimestamp"));
    }

    private @Nullable String reporter() {
        return Optional.ofNullable(Trees.text(source(), "component"))
                .orElse(Trees.text(json, "reportingComponent", "reportingController"));
    }

    private JsonNode object() {
        return json.path(json.has("regarding") ? "regarding" : "involvedObject");
    }

    private JsonNode source() {
        return json.path(json.has("deprecatedSource") ? "deprecatedSource" : "source");
    }
}

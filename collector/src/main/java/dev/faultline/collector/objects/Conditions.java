package dev.faultline.collector.objects;

import static java.util.Comparator.naturalOrder;

import dev.faultline.collector.Trees;
import dev.faultline.schemas.observation.ObjectState.Condition;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** An object's own conditions, and one more for a workload whose controller has not seen its latest spec. */
final class Conditions {
    private static final Set<String> CONTROLLED = Set.of("Deployment", "DaemonSet", "StatefulSet", "ReplicaSet");

    private Conditions() {}

    static List<Condition> of(String kind, JsonNode object, Instant seen) {
        return Stream.concat(
                        stated(object).stream().map(condition -> read(condition, seen)),
                        CONTROLLED.contains(kind) ? unobserved(object, seen).stream() : Stream.empty())
                .toList();
    }

    /** Version 1 of the autoscaling API keeps them in an annotation. */
    static List<JsonNode> stated(JsonNode object) {
        String annotated =
                Trees.text(object.path("metadata").path("annotations"), "autoscaling.alpha.kubernetes.io/conditions");
        return annotated == null
                ? Trees.items(object.path("status"), "conditions")
                : Trees.json(annotated).stream().flatMap(JsonNode::valueStream).toList();
    }

    private static Condition read(JsonNode condition, Instant seen) {
        String status = Trees.textOr(condition, "status", "Unknown");
        return new Condition(
                Trees.textOr(condition, "type", ""),
                Character.toUpperCase(status.charAt(0)) + status.substring(1),
                Trees.text(condition, "reason"),
                Trees.text(condition, "message"),
                // Zero says that it gives no time, and not that it has only just changed.
                Trees.time(condition, "lastTransitionTime")
                        .map(time -> Math.max(1, States.millisBetween(time, seen)))
                        .orElse(0L));
    }

    private static Optional<Condition> unobserved(JsonNode object, Instant seen) {
        JsonNode metadata = object.path("metadata");
        JsonNode status = object.path("status");
        long generation = metadata.path("generation").asLong(0);
        // A status that no controller has written holds only zeros. One that was cut short for a report holds more.
        boolean untouched =
                status.isObject() && status.valueStream().allMatch(value -> value.isNumber() && value.asLong(1) == 0);
        long observed = status.path("observedGeneration").asLong(untouched ? 0 : generation);
        if (observed >= generation) {
            return Optional.empty();
        }
        Optional<Instant> written = Trees.items(metadata, "managedFields").stream()
                .filter(fields -> !Trees.textOr(fields, "subresource", "").equals("status"))
                .flatMap(fields -> Trees.time(fields, "time").stream())
                .max(naturalOrder());
        Optional<Instant> since = observed == 0 ? Trees.time(metadata, "creationTimestamp") : written;
        return Optional.of(new Condition(
                "GenerationObserved",
                "False",
                "ControllerBehind",
                "its controller has observed generation " + observed + " of " + generation,
                since.map(time -> States.millisBetween(time, seen)).orElse(0L)));
    }
}

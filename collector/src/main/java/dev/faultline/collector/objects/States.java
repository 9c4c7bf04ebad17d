package dev.faultline.collector.objects;

import static java.util.Comparator.naturalOrder;

import dev.faultline.collector.Trees;
import dev.faultline.schemas.observation.ObjectState;
import dev.faultline.schemas.observation.Place;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The state of a Kubernetes object as it stood at {@code seen}. */
public record States(String kind, JsonNode json, Instant seen) {
    /** The kind, which items of a typed list and pasted fragments leave out. */
    public static @Nullable String kindOf(JsonNode json) {
        JsonNode status = json.path("status");
        if (json.path("kind").isString()) {
            return json.path("kind").asString();
        } else if (status.has("nodeInfo")
                || Trees.items(status, "conditions").stream()
                        .anyMatch(condition -> condition.has("lastHeartbeatTime"))) {
            return "Node";
        } else if (status.has("desiredNumberScheduled")) {
            return "DaemonSet";
        } else if (json.path("spec").has("template")) {
            return status.has("fullyLabeledReplicas") || json.path("metadata").has("ownerReferences")
                    ? "ReplicaSet"
                    : "Deployment";
        } else if (json.path("spec").has("containers")
                || status.has("containerStatuses")
                || status.has("qosClass")
                || Trees.items(status, "conditions").stream().anyMatch(condition -> condition.has("lastProbeTime"))) {
            return "Pod";
        }
        return json.path("metadata").has("name") || status.has("conditions") ? "Object" : null;
    }

    /** A pod's STATUS as kubectl shows it: the first container's complaint, or else the phase. */
    public static String podStatus(String phase, List<ObjectState.Container> containers) {
        return containers.stream()
                .map(ObjectState.Container::current)
                .filter(Objects::nonNull)
                .map(ObjectState.Run::reason)
                .filter(reason -> reason != null && !reason.equals("Completed") && !reason.equals("PodInitializing"))
                .findFirst()
                .orElse(phase);
    }

    public Place place() {
        JsonNode metadata = json.path("metadata");
        Place place = Events.placeOf(kind, Trees.text(metadata, "namespace"), Trees.text(metadata, "name"));
        if (!kind.equals("Pod")) {
            return place;
        }
        JsonNode owner = metadata.path("ownerReferences").path(0);
        String ownerName = Trees.textOr(owner, "name", "");
        String suffix = "-" + Trees.textOr(metadata.path("labels"), "pod-template-hash", "/");
        String workload = ownerName.endsWith(suffix)
                ? ownerName.substring(0, ownerName.length() - suffix.length())
                : Events.placeOf(Trees.text(owner, "kind"), null, ownerName).workload();
        return place.withNode(Trees.text(json.path("spec"), "nodeName"))
                .withPodUid(Trees.text(metadata, "uid"))
                .withWorkload(workload != null ? workload : place.workload());
    }

    public ObjectState state() {
        JsonNode spec = json.path("spec");
        JsonNode status = json.path("status");
        List<ObjectState.Container> containers =
                Containers.of(kind.equals("Pod") ? spec : spec.path("template").path("spec"), status);
        List<ObjectState.Condition> conditions =
                Trees.items(status, "conditions").stream().map(this::condition).toList();
        Integer desired = desired();
        return new ObjectState(
                kind,
                Trees.textOr(json.path("metadata"), "name", ""),
                status(containers, conditions),
                Trees.text(status, "message"),
                desired,
                desired == null ? null : Integer.valueOf(ready()),
                Trees.time(json.path("metadata"), "creationTimestamp")
                        .map(this::millisSince)
                        .orElse(null),
                conditions,
                containers);
    }

    /** How long a pod has been terminating past its grace period, or pending. */
    public Duration lasted() {
        boolean pending = "Pending".equals(Trees.text(json.path("status"), "phase"));
        return Duration.ofMillis(
                Trees.time(json.path("metadata"), "deletionTimestamp", pending ? "creationTimestamp" : "")
                        .map(this::millisSince)
                        .orElse(0L));
    }

    /** The newest time that the object's status gives. */
    public Optional<Instant> updated() {
        return Trees.items(json.path("status"), "conditions").stream()
                .flatMap(condition -> Stream.of("lastHeartbeatTime", "lastTransitionTime")
                        .flatMap(field -> Trees.time(condition, field).stream()))
                .max(naturalOrder());
    }

    private @Nullable String status(List<ObjectState.Container> containers, List<ObjectState.Condition> conditions) {
        JsonNode status = json.path("status");
        if (kind.equals("Node")) {
            return conditions.stream()
                    .filter(condition -> condition.type().equals("Ready"))
                    .findFirst()
                    .map(ready -> (ready.status().equalsIgnoreCase("True") ? "Ready" : "NotReady")
                            + (json.path("spec").path("unschedulable").asBoolean(false) ? ",SchedulingDisabled" : ""))
                    .orElse(null);
        }
        if (Trees.text(json.path("metadata"), "deletionTimestamp") != null) {
            return "Terminating";
        }
        String phase = Trees.text(status, "reason", "phase");
        return kind.equals("Pod") && phase != null && !status.has("reason") ? podStatus(phase, containers) : phase;
    }

    private @Nullable Integer desired() {
        JsonNode status = json.path("status");
        int count = switch (kind) {
            case "Pod" ->
                Math.max(
                        json.path("spec").path("containers").size(),
                        status.path("containerStatuses").size());
            case "DaemonSet" -> status.path("desiredNumberScheduled").asInt(-1);
            default -> json.path("spec").path("replicas").asInt(-1);
        };
        return count < 0 || (count == 0 && kind.equals("Pod")) ? null : count;
    }

    private int ready() {
        JsonNode status = json.path("status");
        return kind.equals("Pod")
                ? (int) Trees.items(status, "containerStatuses").stream()
                        .filter(container -> container.path("ready").asBoolean(false))
                        .count()
                : status.path("numberReady").asInt(status.path("readyReplicas").asInt(0));
    }

    private ObjectState.Condition condition(JsonNode condition) {
        String status = Trees.textOr(condition, "status", "Unknown");
        return new ObjectState.Condition(
                Trees.textOr(condition, "type", ""),
                Character.toUpperCase(status.charAt(0)) + status.substring(1),
                Trees.text(condition, "reason"),
                Trees.text(condition, "message"),
                Trees.time(condition, "lastTransitionTime")
                        .map(this::millisSince)
                        .orElse(0L));
    }

    private long millisSince(Instant time) {
        return Math.max(0, Duration.between(time, seen).toMillis());
    }
}

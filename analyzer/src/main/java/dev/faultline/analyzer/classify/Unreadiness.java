package dev.faultline.analyzer.classify;

import static java.util.Objects.requireNonNullElse;

import dev.faultline.schemas.observation.ObjectState;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * A running container that its probes keep unready. The kubelet sends few of a probe's events after the first 25, and
 * they expire, so only the state says how long this has gone on.
 */
record Unreadiness(String text, long lastedMillis) {
    static Optional<Unreadiness> of(ObjectState pod, ObjectState.Container container, boolean recorded) {
        ObjectState.Run run = container.current();
        JsonNode fields = pod.fields();
        if (fields == null
                || run == null
                || !run.phase().equals("running")
                || !Boolean.FALSE.equals(container.ready())
                || "Terminating".equals(pod.status())) {
            return Optional.empty();
        }
        long running = requireNonNullElse(run.ageMillis(), 0L);
        long unready = pod.conditions().stream()
                .filter(condition -> condition.type().equals("ContainersReady") && condition.lastedMillis() > 0)
                .mapToLong(condition -> condition.status().equals("True") ? 0 : condition.lastedMillis())
                .findFirst()
                // A watch gives no ages for conditions, since it shows each change as it comes.
                .orElse(recorded ? running : 0);
        return Stream.of("containers", "initContainers")
                .flatMap(list -> fields.path("spec").path(list).valueStream())
                .filter(spec -> spec.path("name").asString("").equals(container.name()))
                .filter(spec -> spec.has("readinessProbe") || spec.has("startupProbe"))
                .findFirst()
                .map(spec -> new Unreadiness(textOf(spec), Math.min(running, unready)));
    }

    private static String textOf(JsonNode spec) {
        String probes =
                !spec.has("startupProbe") ? "readiness" : spec.has("readinessProbe") ? "startup,readiness" : "startup";
        long delay = spec.path("readinessProbe").path("initialDelaySeconds").asLong(0);
        return "Container unready probes=" + probes + " delay=" + delay + "s";
    }
}

package dev.faultline.router;

import dev.faultline.schemas.Json;
import dev.faultline.schemas.incident.Incident;
import dev.faultline.schemas.incident.Step;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Builds incidents. Each call of {@link #next} gives the next revision. */
public final class Sample {
    public static final Instant START = Instant.parse("2026-03-02T03:00:00Z");

    private final Map<String, Object> fields = new HashMap<>();
    private long revision;

    public Sample(String id) {
        with("schemaVersion", 1).with("id", id).with("cluster", "prod").with("cause", "cni.unauthorized");
        with("title", "The CNI plugin is not authorized").with("summary", "Pods cannot start.");
        with("severity", "critical")
                .with("status", "open")
                .with("scope", "node")
                .with("firstSeen", START)
                .nodes(1);
        evidence("connection is unauthorized").step("Look for the account", "kubectl get sa -n kube-system");
    }

    public Sample with(String field, Object value) {
        fields.put(field, value);
        return this;
    }

    public Sample nodes(int count) {
        return with("nodesTotal", count)
                .with(
                        "nodes",
                        IntStream.rangeClosed(1, count)
                                .mapToObj(i -> "worker-" + i)
                                .toList());
    }

    public Sample evidence(String text) {
        return with("evidence", List.of(Map.of("text", text)));
    }

    public Sample step(String text, String command) {
        return with("remediation", List.of(new Step(Step.Purpose.CONFIRM, text, command, false)));
    }

    public Incident next() {
        return Json.read(Json.bytes(with("revision", ++revision).fields), Incident.class);
    }

    public Incident resolved() {
        return with("status", "resolved").next();
    }
}

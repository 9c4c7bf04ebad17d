package dev.faultline.bench.drills;

import dev.faultline.schemas.incident.Incident;
import dev.faultline.schemas.incident.Status;
import java.util.List;

/** What no disturbance may change about an incident. */
record Outcome(String cause, List<String> nodes, Status status, long count) {
    static Outcome of(Incident incident) {
        return new Outcome(
                incident.cause(), incident.nodes().stream().sorted().toList(), incident.status(), incident.count());
    }

    @Override
    public String toString() {
        return cause + " " + status + " on " + nodes + " with " + count + " lines";
    }
}

package dev.faultline.cli.output;

import static java.util.stream.Collectors.joining;

import dev.faultline.schemas.Durations;
import dev.faultline.schemas.incident.Closure;
import dev.faultline.schemas.incident.Evidence;
import dev.faultline.schemas.incident.Incident;
import dev.faultline.schemas.incident.Status;
import dev.faultline.schemas.incident.Step;
import dev.faultline.schemas.incident.Symptom;
import dev.faultline.schemas.incident.Workload;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The wording that the text and Markdown reports share. */
public final class Phrases {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss 'UTC'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);
    private static final int MOST_NAMES = 5;

    private Phrases() {}

    public static String time(Instant time) {
        return TIME.format(time);
    }

    public static String where(Incident incident) {
        List<String> parts = new ArrayList<>();
        if (incident.nodesTotal() > 0) {
            String recovered = incident.status() == Status.OPEN && incident.recoveredNodesTotal() > 0
                    ? " (" + incident.recoveredNodesTotal() + " recovered)"
                    : "";
            parts.add((incident.nodesTotal() == 1 ? "node " : incident.nodesTotal() + " nodes: ")
                    + some(incident.nodes(), incident.nodesTotal())
                    + recovered);
        }
        if (incident.workloadsTotal() > 0) {
            parts.add(some(incident.workloads().stream().map(Phrases::workload).toList(), incident.workloadsTotal()));
        }
        return parts.isEmpty() ? "the input names no node or workload" : String.join("; ", parts);
    }

    static String since(Incident incident) {
        String seen = "seen " + (incident.count() == 1 ? "once" : Plural.of(incident.count(), "time"));
        if (incident.evidence().stream().allMatch(Evidence::undated)) {
            return "unknown, because the evidence has no date; " + seen;
        }
        Duration lasted = Duration.between(incident.firstSeen(), incident.lastSeen());
        return time(incident.firstSeen()) + ", " + seen
                + (lasted.toSeconds() == 0 ? "" : " over " + Durations.format(lasted));
    }

    static Optional<String> ending(Incident incident) {
        Closure closure = incident.closure();
        if (closure == null) {
            return Optional.empty();
        }
        String reason = switch (closure.reason()) {
            case RECOVERED -> "it recovered";
            case GONE -> "what failed has been removed";
            case QUIET -> "its source went on without it";
            case MANUAL -> "a person closed it: " + closure.note();
            case EXPLAINED -> "incident " + incident.supersededBy() + " explains it";
            case MERGED -> "it is the same as incident " + incident.supersededBy();
            case WITHDRAWN -> "later observations show that it was no fault";
        };
        return Optional.of(time(closure.time()) + ": " + reason);
    }

    static String origin(Evidence evidence) {
        String origin = evidence.file() == null
                ? evidence.source() + ", " + time(evidence.time())
                : evidence.file() + ":" + evidence.line();
        return origin + (evidence.count() > 1 ? " (" + Plural.number(evidence.count()) + " like it)" : "");
    }

    static String symptom(Symptom symptom) {
        List<String> spread =
                new ArrayList<>(List.of(symptom.count() == 1 ? "once" : Plural.of(symptom.count(), "time")));
        if (symptom.pods() > 0) {
            spread.add(Plural.of(symptom.pods(), "pod"));
        }
        if (symptom.nodes() > 1) {
            spread.add(Plural.of(symptom.nodes(), "node"));
        }
        return symptom.title() + " (" + String.join(", ", spread) + ")";
    }

    static List<Step> steps(Incident incident, Step.Purpose purpose) {
        return incident.remediation().stream()
                .filter(step -> step.purpose() == purpose)
                .toList();
    }

    private static String workload(Workload workload) {
        return (workload.namespace() == null ? "" : workload.namespace() + "/")
                + workload.name()
                + (workload.pods() > 1 ? " (" + workload.pods() + " pods)" : "");
    }

    private static String some(List<String> names, int total) {
        return names.stream().limit(MOST_NAMES).collect(joining(", "))
                + (total > MOST_NAMES ? " and " + (total - MOST_NAMES) + " more" : "");
    }
}

package dev.faultline.history.query;

import dev.faultline.schemas.incident.Closure;
import dev.faultline.schemas.incident.Evidence;
import dev.faultline.schemas.incident.Incident;
import dev.faultline.schemas.incident.Scope;
import dev.faultline.schemas.incident.Status;
import dev.faultline.schemas.incident.Workload;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** What every view derives from an incident in the same way. */
public final class Facts {
    private Facts() {}

    public static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** When the fault ended. Neither a quiet period nor the time that its files lay unread is part of it. */
    public static Optional<Instant> end(Incident incident) {
        if (incident.status() == Status.OPEN) {
            return Optional.empty();
        }
        Closure closure = incident.closure();
        Instant end = closure == null
                        || closure.reason() == Closure.Reason.QUIET
                        || (closure.reason() == Closure.Reason.MANUAL && isFromFiles(incident))
                ? incident.lastSeen()
                : closure.time();
        return Optional.of(end.isBefore(incident.firstSeen()) ? incident.firstSeen() : end);
    }

    /** When it ended, or how far it is known to have gone on. Files say nothing of the time after their end. */
    public static Instant knownUntil(Incident incident, Instant now) {
        return end(incident).orElse(isFromFiles(incident) ? incident.lastSeen() : now);
    }

    public static boolean isFromFiles(Incident incident) {
        return !incident.evidence().isEmpty()
                && incident.evidence().stream().allMatch(evidence -> evidence.file() != null);
    }

    public static Optional<Duration> duration(Incident incident) {
        return end(incident).map(end -> Duration.between(incident.firstSeen(), end));
    }

    public static List<String> namespaces(Incident incident) {
        return Stream.concat(
                        incident.workloads().stream().map(Workload::namespace),
                        incident.evidence().stream().map(Evidence::namespace))
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    public static String name(Workload workload) {
        return workload.namespace() == null ? workload.name() : workload.namespace() + "/" + workload.name();
    }

    /** The first node or workload, and how many more there are. */
    public static String where(Incident incident) {
        boolean byNode = !incident.nodes().isEmpty()
                && (incident.scope() != Scope.WORKLOAD || incident.workloads().isEmpty());
        if (!byNode && incident.workloads().isEmpty()) {
            return "";
        }
        int others = (byNode ? incident.nodesTotal() : incident.workloadsTotal()) - 1;
        return (byNode ? incident.nodes().get(0) : name(incident.workloads().get(0)))
                + (others > 0 ? " +" + others : "");
    }
}

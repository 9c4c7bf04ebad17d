package dev.faultline.history.query;

import static java.util.stream.Collectors.joining;

import dev.faultline.schemas.incident.Severity;
import dev.faultline.schemas.incident.Status;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Which incidents a query is about. Every part must match, and any one value of a list will do.
 *
 * @param since the earliest start, inclusive
 * @param until the latest start, exclusive
 * @param causes ids, with {@code *} as a wildcard
 * @param statuses when empty, all but the superseded, which another incident already accounts for
 * @param text a piece of the evidence, in any case
 */
public record Filter(
        @Nullable Instant since,
        @Nullable Instant until,
        List<String> clusters,
        List<String> causes,
        List<Severity> severities,
        List<Status> statuses,
        @Nullable String node,
        @Nullable String namespace,
        @Nullable String trigger,
        @Nullable String text) {
    public static final List<String> NAMES =
            List.of("since", "until", "cluster", "cause", "severity", "status", "node", "namespace", "trigger", "text");
    public static final Filter ALL = parse(new Arguments(Map.of()), Instant.EPOCH);

    /** Both databases index text by pieces of this length. */
    public static final int SHORTEST_TEXT = 3;

    public Filter {
        if (since != null && until != null && !since.isBefore(until)) {
            throw new BadQuery("since", "must be earlier than until");
        }
        if (text != null && text.codePointCount(0, text.length()) < SHORTEST_TEXT) {
            throw new BadQuery("text", "needs at least " + SHORTEST_TEXT + " characters");
        }
    }

    /** Ages count back from {@code now}. */
    public static Filter parse(Arguments arguments, Instant now) {
        return new Filter(
                arguments.time("since", now).orElse(null),
                arguments.time("until", now).orElse(null),
                arguments.several("cluster"),
                arguments.several("cause"),
                arguments.choices("severity", Severity.class),
                arguments.choices("status", Status.class),
                arguments.one("node").orElse(null),
                arguments.one("namespace").orElse(null),
                arguments.one("trigger").orElse(null),
                arguments.one("text").orElse(null));
    }

    /** The parameters that parse to this filter. */
    public Map<String, String> parameters() {
        List<@Nullable Object> parts =
                Arrays.asList(since, until, clusters, causes, severities, statuses, node, namespace, trigger, text);
        Map<String, String> parameters = new LinkedHashMap<>();
        for (int i = 0; i < NAMES.size(); i++) {
            Object part = parts.get(i);
            String value = part instanceof List<?> list
                    ? list.stream().map(String::valueOf).collect(joining(","))
                    : Objects.toString(part, "");
            if (!value.isEmpty()) {
                parameters.put(NAMES.get(i), value);
            }
        }
        return parameters;
    }

    public Filter between(@Nullable Instant from, @Nullable Instant to) {
        return new Filter(from, to, clusters, causes, severities, statuses, node, namespace, trigger, text);
    }

    public Filter withStatuses(Status... wanted) {
        return new Filter(since, until, clusters, causes, severities, List.of(wanted), node, namespace, trigger, text);
    }

    public Filter withSeverity(Severity wanted) {
        return new Filter(since, until, clusters, causes, List.of(wanted), statuses, node, namespace, trigger, text);
    }

    public Filter withCause(String wanted) {
        return new Filter(
                since, until, clusters, List.of(wanted), severities, statuses, node, namespace, trigger, text);
    }
}

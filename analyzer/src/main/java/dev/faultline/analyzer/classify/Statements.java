package dev.faultline.analyzer.classify;

import static java.util.Objects.requireNonNullElse;

import dev.faultline.analyzer.rules.Statement;
import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.ObjectState;
import dev.faultline.schemas.observation.Observation;
import dev.faultline.schemas.observation.Place;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts observations into the words that rules test. docs/rules.md describes them, and users' rules rely on that. */
public final class Statements {
    private static final String COMBINED = "(combined from similar events): ";
    private static final int OFTEN = 3;
    private static final long EVICTION_MILLIS = Duration.ofHours(1).toMillis();
    private static final long LONG_AGO_MILLIS = Duration.ofDays(1).toMillis();
    /** The kubelet forgets a container's crashes once it has run for this long. */
    private static final long BACK_OFF_RESET_MILLIS = Duration.ofMinutes(10).toMillis();

    private Statements() {}

    public static List<Statement> of(Observation observation) {
        Body body = observation.body();
        Place place = observation.place();
        long lasted = observation.timing().lastedMillis();
        if (body instanceof Body.Log log) {
            boolean command = log.isCommand();
            Statement.Kind kind = command ? Statement.Kind.CHANGE : Statement.Kind.LOG;
            String text = (command ? "$ " : "") + unescape(log.message());
            return List.of(new Statement(kind, text, names(log.program(), place), place, body, lasted));
        }
        if (body instanceof Body.Event event) {
            String text = (event.reason() == null ? "" : event.reason() + " ")
                    + unescape(event.message().replace(COMBINED, ""));
            return List.of(
                    new Statement(Statement.Kind.EVENT, text, names(event.reporter(), place), place, body, lasted));
        }
        if (body instanceof Body.Change change) {
            String text = change.objectKind() + " " + change.name() + " " + change.action();
            return List.of(new Statement(Statement.Kind.CHANGE, text, names(null, place), place, body, 0));
        }
        return body instanceof ObjectState state
                ? ofState(state, place, lasted, observation.timing().recorded())
                : List.of();
    }

    /** Removes the backslashes that nested quoting puts before quotes. */
    public static String unescape(String text) {
        String plain = text;
        while (plain.contains("\\\"")) {
            plain = plain.replace("\\\\\\\\", "\\\\").replace("\\\"", "\"");
        }
        return plain;
    }

    private static List<Statement> ofState(ObjectState state, Place place, long lasted, boolean recorded) {
        List<Statement> statements = new ArrayList<>();
        statements.add(statement(headline(state), place, state, lasted));
        for (ObjectState.Condition condition : state.conditions()) {
            String text = state.objectKind() + " condition " + condition.type() + "=" + condition.status()
                    + field(" reason=", condition.reason()) + field(": ", condition.message());
            statements.add(statement(text, place, state, Math.max(0, condition.lastedMillis())));
        }
        boolean ready = state.ready() != null && state.ready().equals(state.desired());
        for (ObjectState.Container container : state.containers()) {
            Place inside = place.withContainer(container.name());
            if (container.current() != null) {
                statements.add(statement("Container " + describe(container.current()), inside, state, 0));
            }
            ObjectState.Run previous = container.previous();
            if (previous != null && (isDown(container, ready) || (recorded && isOftenOomKilled(container)))) {
                statements.add(statement("Container previously " + describe(previous), inside, state, 0));
            }
            ObjectState.Run crash = "Terminating".equals(state.status()) ? null : lastCrash(container, recorded);
            if (crash != null) {
                String text = "Container keeps exiting restarts=" + container.restarts() + outcome(crash);
                statements.add(statement(text, inside, state, 0));
            }
            Unreadiness.of(state, container, recorded)
                    .ifPresent(unready ->
                            statements.add(statement(unready.text(), inside, state, unready.lastedMillis())));
        }
        return statements;
    }

    /** A source may leave a sidecar out of its pod's count of ready containers. */
    private static boolean isDown(ObjectState.Container container, boolean podReady) {
        return !podReady || Boolean.FALSE.equals(container.ready());
    }

    /** A file shows one moment, and a container that is killed again and again is ready at most of them. */
    private static boolean isOftenOomKilled(ObjectState.Container container) {
        ObjectState.Run previous = container.previous();
        return container.restarts() >= OFTEN
                && previous != null
                && "OOMKilled".equals(previous.reason())
                && requireNonNullElse(previous.ageMillis(), 0L) < LONG_AGO_MILLIS;
    }

    /** The run that ended last, if the container is in a loop of restarts. */
    private static ObjectState.@Nullable Run lastCrash(ObjectState.Container container, boolean recorded) {
        ObjectState.Run current = container.current();
        ObjectState.Run previous = container.previous();
        if (current == null || "CrashLoopBackOff".equals(current.reason())) {
            return current == null ? null : previous;
        }
        if (container.restarts() < OFTEN || previous == null || !isShortFailure(previous)) {
            return null;
        }
        if (current.phase().equals("terminated")) {
            return isShortFailure(current) ? current : null;
        }
        // A live state stands until the next, and a container that stays up sends none.
        boolean notYetOutlasted = recorded
                && current.ageMillis() != null
                && previous.ranMillis() != null
                && current.ageMillis() <= previous.ranMillis();
        return notYetOutlasted ? previous : null;
    }

    /** A node's restart ends containers with the code 255. */
    private static boolean isShortFailure(ObjectState.Run run) {
        int code = requireNonNullElse(run.exitCode(), 0);
        return code != 0 && code != 255 && requireNonNullElse(run.ranMillis(), 0L) < BACK_OFF_RESET_MILLIS;
    }

    private static String headline(ObjectState state) {
        StringBuilder text = new StringBuilder(state.objectKind()).append(field(" status=", state.status()));
        if (state.desired() != null) {
            text.append(" ready=")
                    .append(requireNonNullElse(state.ready(), 0))
                    .append('/')
                    .append(state.desired());
        }
        if (state.objectKind().equals("Pod")) {
            text.append(" restarts=")
                    .append(state.containers().stream()
                            .mapToLong(ObjectState.Container::restarts)
                            .sum());
        }
        if (text.length() == state.objectKind().length()) {
            text.append(' ').append(state.name());
        }
        return text.append(isOldEviction(state) ? "" : field(": ", state.message()))
                .toString();
    }

    /** An evicted pod stays for weeks, and its message then says nothing of its node. Old kubelets leave no time. */
    private static boolean isOldEviction(ObjectState state) {
        if (!"Evicted".equals(state.status())) {
            return false;
        }
        return state.conditions().isEmpty()
                ? requireNonNullElse(state.ageMillis(), 0L) > LONG_AGO_MILLIS
                : state.conditions().stream().allMatch(condition -> condition.lastedMillis() > EVICTION_MILLIS);
    }

    private static String describe(ObjectState.Run run) {
        return run.phase() + outcome(run);
    }

    private static String outcome(ObjectState.Run run) {
        return field(" reason=", run.reason()) + field(" exit=", run.exitCode()) + field(": ", run.message());
    }

    private static Statement statement(String text, Place place, ObjectState state, long lasted) {
        return new Statement(Statement.Kind.STATE, unescape(text), names(null, place), place, state, lasted);
    }

    private static String field(String label, @Nullable Object value) {
        return value == null || value.toString().isEmpty() ? "" : label + value;
    }

    private static String names(@Nullable String program, Place place) {
        if (place.workload() == null && place.container() == null) {
            return requireNonNullElse(program, "");
        }
        return (field("", program) + field(" ", place.workload()) + field(" ", place.container())).strip();
    }
}

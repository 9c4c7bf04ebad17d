package dev.faultline.analyzer.engine;

import static java.util.Comparator.comparingLong;

import dev.faultline.analyzer.rules.Condition;
import dev.faultline.analyzer.rules.Guard;
import dev.faultline.analyzer.rules.Proof;
import dev.faultline.analyzer.signal.Finding;
import dev.faultline.analyzer.signal.Span;
import dev.faultline.schemas.incident.Closure;
import dev.faultline.schemas.observation.Place;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of one finding with no recovery inside it.
 *
 * @param key the finding's key
 * @param place the finding's place, completed from links
 * @param example the run's first span
 * @param onsetKnown the source was listening before it began, so {@code first} is really its start
 * @param touched the broker's time when the finding last changed
 */
record Run(
        String key,
        Finding finding,
        Condition condition,
        Proof proof,
        Place place,
        long first,
        long last,
        long count,
        Span example,
        @Nullable Closure closure,
        boolean onsetKnown,
        long touched) {
    static final Comparator<Run> ORDER = comparingLong(Run::first).thenComparing(Run::key);

    boolean isOpen() {
        return closure == null;
    }

    /** Whether a live state still says so, even if a person has closed its incident. */
    boolean stillStands() {
        return isStanding() && !isRecorded() && (isOpen() || closedFor(Closure.Reason.MANUAL));
    }

    boolean closedFor(Closure.Reason reason) {
        return closure != null && closure.reason() == reason;
    }

    boolean isStanding() {
        return finding.nature() == Finding.Nature.STATE;
    }

    boolean isRecorded() {
        return finding.channel().recorded();
    }

    /** When it closed, or the end of time. */
    long end() {
        return closure == null ? Long.MAX_VALUE : Math.max(last, closure.time().toEpochMilli());
    }

    Run closedBy(@Nullable Closure newClosure) {
        return new Run(
                key, finding, condition, proof, place, first, last, count, example, newClosure, onsetKnown, touched);
    }

    Run from(long newFirst) {
        return new Run(
                key,
                finding,
                condition,
                proof,
                place,
                newFirst,
                Math.max(newFirst, last),
                count,
                example,
                closure,
                onsetKnown,
                touched);
    }

    /** Its details, and the known parts of its place. */
    Map<String, String> values() {
        Map<String, String> values = new TreeMap<>(example.details());
        values.compute("node", (name, old) -> place.node());
        values.compute("namespace", (name, old) -> place.namespace());
        values.compute("workload", (name, old) -> place.workload());
        values.compute("pod", (name, old) -> place.pod());
        values.compute("container", (name, old) -> place.container());
        return values;
    }

    boolean fits(Guard guard) {
        if (guard.tests().isEmpty()) {
            return true;
        }
        Map<String, String> values = values();
        values.put("text", example.text());
        return guard.admits(values::get);
    }

    /** The latest closure among the runs, or null if one is open. */
    static @Nullable Closure closureOf(List<Run> runs) {
        return runs.stream().anyMatch(Run::isOpen)
                ? null
                : runs.stream()
                        .max(comparingLong(Run::end).thenComparing(Run::key))
                        .map(Run::closure)
                        .orElse(null);
    }
}

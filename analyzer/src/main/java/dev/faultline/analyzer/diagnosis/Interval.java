package dev.faultline.analyzer.diagnosis;

import static java.util.Comparator.comparingLong;

import dev.faultline.analyzer.objects.Kinds;
import dev.faultline.analyzer.rules.Condition;
import dev.faultline.analyzer.rules.Effect;
import dev.faultline.analyzer.rules.Proof;
import dev.faultline.analyzer.rules.Rule;
import dev.faultline.analyzer.signal.Finding;
import dev.faultline.analyzer.signal.Span;
import dev.faultline.schemas.incident.Closure;
import dev.faultline.schemas.observation.ObjectRef;
import dev.faultline.schemas.observation.Place;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of one finding with no recovery inside it.
 *
 * @param key the finding's key
 * @param rule null if the rules no longer have the one that made the finding
 * @param place the finding's place, completed from links
 * @param example its first span
 * @param settleMillis how long its closure must last to be more than a pause in the fault
 * @param onsetKnown the source was listening before it began, so {@code first} is really its start
 * @param touched the broker's time when the finding last changed
 */
public record Interval(
        String key,
        Finding finding,
        Condition condition,
        @Nullable Rule rule,
        Place place,
        long first,
        long last,
        long count,
        Span example,
        @Nullable Closure closure,
        long settleMillis,
        boolean onsetKnown,
        long touched) {

    public static final Comparator<Interval> ORDER =
            comparingLong(Interval::first).thenComparing(Interval::key);

    /** The latest closure among the intervals, or null if one is open. */
    public static @Nullable Closure closureOf(Collection<Interval> intervals) {
        return intervals.stream().anyMatch(Interval::isOpen)
                ? null
                : intervals.stream()
                        .max(comparingLong(Interval::end).thenComparing(Interval::key))
                        .map(Interval::closure)
                        .orElse(null);
    }

    public InputKind input() {
        return InputKind.of(finding.channel());
    }

    public Proof proof() {
        if (finding.rule().equals(Finding.HEARTBEATS)) {
            return Proof.ONE_LINE;
        }
        return rule != null && rule.effect() instanceof Effect.Proves proves ? proves.proof() : Proof.UNATTAINABLE;
    }

    /** Its evidence then proves nothing, but still ties an open incident to the evidence of other rules. */
    public boolean hasLostItsRule() {
        return proof().equals(Proof.UNATTAINABLE);
    }

    public boolean isOpen() {
        return closure == null;
    }

    public boolean closedFor(Closure.Reason reason) {
        return closure != null && closure.reason() == reason;
    }

    public boolean isState() {
        return finding.nature() == Finding.Nature.STATE;
    }

    /** Whether it is a state that holds until something replaces it, and so reaches beyond its last sighting. */
    public boolean isLastingState() {
        return isState() && input().followsObjects();
    }

    /** When it closed, or the end of time. */
    public long end() {
        return closure == null ? Long.MAX_VALUE : Math.max(last, closure.time().toEpochMilli());
    }

    /** When its closure is beyond doubt, or the end of time. */
    public long settlesAt() {
        return closure == null ? Long.MAX_VALUE : end() + settleMillis;
    }

    /** Its last span that has a text. */
    public Span latest() {
        return spans().stream().filter(span -> !span.text().isEmpty()).reduce(example, (earlier, later) -> later);
    }

    /** The pod or other object that it is about. */
    public Optional<ObjectRef> object() {
        if (place.pod() != null) {
            return Optional.of(new ObjectRef(ObjectRef.POD, place.namespace(), place.pod(), place.podUid()));
        }
        return Optional.ofNullable(finding.object());
    }

    /** The kind of its object, if that is no part of a workload; else empty. */
    public String foreignKind() {
        return object().map(ObjectRef::kind)
                .filter(kind -> !Kinds.isOfWorkload(kind))
                .orElse("");
    }

    /** Its details, and the known parts of its place. */
    public Map<String, String> values() {
        Map<String, String> values = new TreeMap<>(example.details());
        values.compute("node", (name, old) -> place.node());
        values.compute("namespace", (name, old) -> place.namespace());
        values.compute("workload", (name, old) -> place.workload());
        values.compute("pod", (name, old) -> place.pod());
        values.compute("container", (name, old) -> place.container());
        object().ifPresent(object -> {
            values.putIfAbsent("kind", object.kind());
            values.putIfAbsent("name", object.name());
        });
        return values;
    }

    List<Span> spans() {
        return finding.spans().stream()
                .filter(span -> span.first() >= example.first() && span.first() <= last)
                .toList();
    }

    /** The interval of some of its lines. */
    Interval part(List<Span> lines, @Nullable Closure newClosure) {
        Span opening = lines.get(0);
        return new Interval(
                key,
                finding,
                condition,
                rule,
                place,
                opening.first(),
                lines.get(lines.size() - 1).last(),
                lines.stream().mapToLong(Span::count).sum(),
                opening,
                newClosure,
                settleMillis,
                onsetKnown,
                touched);
    }

    Interval closedBy(@Nullable Closure newClosure) {
        return reshaped(first, last, newClosure);
    }

    /** The part of it from {@code start} until the closure, if there is such a part. */
    Optional<Interval> within(long start, @Nullable Closure limit) {
        long until = limit == null ? Long.MAX_VALUE : limit.time().toEpochMilli();
        long newFirst = Math.max(start, first);
        return end() > start && first < until
                ? Optional.of(
                        reshaped(newFirst, Math.max(newFirst, Math.min(last, until)), end() > until ? limit : closure))
                : Optional.empty();
    }

    private Interval reshaped(long newFirst, long newLast, @Nullable Closure newClosure) {
        return new Interval(
                key,
                finding,
                condition,
                rule,
                place,
                newFirst,
                newLast,
                count,
                example,
                newClosure,
                settleMillis,
                onsetKnown,
                touched);
    }
}

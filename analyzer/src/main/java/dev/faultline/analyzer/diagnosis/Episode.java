package dev.faultline.analyzer.diagnosis;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import dev.faultline.analyzer.incremental.Scheduler;
import dev.faultline.analyzer.rules.Condition;
import dev.faultline.analyzer.rules.Guard;
import dev.faultline.analyzer.rules.Harm;
import dev.faultline.schemas.incident.Closure;
import dev.faultline.schemas.observation.ObjectRef;
import dev.faultline.schemas.observation.Place;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One condition at one site, from its onset to its end. A site is a node, or a workload on a node. */
public final class Episode {
    public static final Comparator<Episode> ORDER = comparing(Episode::opening, Interval.ORDER);

    /** Declared from the weakest to the strongest. */
    public enum Strength {
        /** There is too little evidence. */
        UNPROVEN,
        /** It is proven, but has not outlasted its hold. */
        HELD,
        MATURE
    }

    private final String id;
    private final List<Interval> intervals;
    private final Strength strength;
    private final long maturesAt;
    private final Harm needsHarm;
    private final Map<String, String> inspected;
    private final long last;
    private final @Nullable Closure closure;
    private final InputKind input;
    private final IdentityHashMap<Guard, Boolean> fits = new IdentityHashMap<>(0);
    private @Nullable Set<Place> workloads;
    private @Nullable Map<String, String> values;
    private @Nullable List<ObjectRef> objects;

    /**
     * @param intervals in order
     * @param maturesAt when its hold runs out
     * @param inspected the details that come from the cluster's objects
     */
    Episode(
            List<Interval> intervals,
            Strength strength,
            long maturesAt,
            Harm needsHarm,
            Map<String, String> inspected) {
        this.maturesAt = maturesAt;
        this.intervals = List.copyOf(intervals);
        this.strength = strength;
        this.needsHarm = needsHarm;
        this.inspected = inspected;
        id = opening().key() + first();
        last = intervals.stream().mapToLong(Interval::last).max().orElseThrow();
        closure = Interval.closureOf(intervals);
        input = intervals.stream().anyMatch(interval -> interval.input().equals(InputKind.LIVE))
                ? InputKind.LIVE
                : InputKind.FILES;
    }

    /** The interval to show in commands: one that is still failing, with as much of its place known as possible. */
    public static Interval leadOf(List<Interval> intervals) {
        return Collections.min(
                intervals,
                Comparator.<Interval, Boolean>comparing(interval -> !interval.isOpen())
                        .thenComparing(interval -> interval.place().node() == null)
                        .thenComparing(interval -> interval.place().pod() == null)
                        .thenComparing(interval -> interval.place().container() == null)
                        .thenComparing(interval ->
                                interval.rule() == null ? 0 : -interval.rule().priority())
                        .thenComparing(Interval.ORDER));
    }

    /** The lead's values, and the details that only the other intervals have. */
    public static Map<String, String> valuesOf(List<Interval> intervals) {
        Map<String, String> values = leadOf(intervals).values();
        intervals.forEach(interval -> interval.example().details().forEach(values::putIfAbsent));
        return values;
    }

    public String id() {
        return id;
    }

    public List<Interval> intervals() {
        return intervals;
    }

    public Strength strength() {
        return strength;
    }

    public Map<String, String> inspected() {
        return inspected;
    }

    public Interval opening() {
        return intervals.get(0);
    }

    public Condition condition() {
        return opening().condition();
    }

    public @Nullable String node() {
        return opening().place().node();
    }

    public long first() {
        return opening().first();
    }

    public long last() {
        return last;
    }

    public @Nullable Closure closure() {
        return closure;
    }

    public InputKind input() {
        return input;
    }

    /** When it closed, or the end of time. */
    public long end() {
        return closure == null ? Long.MAX_VALUE : Math.max(last, closure.time().toEpochMilli());
    }

    public long settlesAt() {
        return intervals.stream().mapToLong(Interval::settlesAt).max().orElseThrow();
    }

    public boolean isMature() {
        return strength == Strength.MATURE;
    }

    long maturesAt() {
        return maturesAt;
    }

    boolean isProven() {
        return strength != Strength.UNPROVEN;
    }

    Harm needsHarm() {
        return needsHarm;
    }

    long reopensUntil(Duration flapWindow) {
        return closure == null ? Long.MAX_VALUE : input.reopensUntil(closure, end(), flapWindow);
    }

    /** Whether a live state says that it is going on now. */
    boolean persists() {
        return intervals.stream().anyMatch(interval -> interval.isOpen() && interval.isLastingState());
    }

    /** Whether its evidence goes beyond the time. A live state lasts until it ends, so a yes stays a yes. */
    boolean reachesBeyond(long time, Scheduler scheduler) {
        return last > time
                || intervals.stream()
                        .anyMatch(interval -> interval.isLastingState()
                                && (interval.isOpen() ? scheduler.hasReached(time + 1) : interval.end() > time));
    }

    /** Whether the times of its evidence say when it happened. A file's state says only that it holds at the end. */
    boolean isDated() {
        return intervals.stream()
                .noneMatch(
                        interval -> interval.finding().undated() || (interval.isState() && !interval.isLastingState()));
    }

    /** The workloads that it names. */
    Set<Place> workloads() {
        if (workloads == null) {
            workloads = intervals.stream()
                    .map(Interval::place)
                    .filter(place -> place.workload() != null)
                    .map(place -> Place.ofWorkload(place.namespace(), place.workload()))
                    .collect(toSet());
        }
        return workloads;
    }

    /** The objects that its evidence is about, other than pods and nodes, and the one at fault. */
    List<ObjectRef> objects() {
        if (objects == null) {
            objects = Stream.concat(
                            intervals.stream()
                                    .map(interval -> interval.finding().object())
                                    .filter(Objects::nonNull),
                            condition().faultObjects().isEmpty()
                                    ? Stream.empty()
                                    : condition().faultObject(values()).stream())
                    .distinct()
                    .toList();
        }
        return objects;
    }

    Map<String, String> values() {
        if (values == null) {
            values = valuesOf(intervals);
            values.putAll(inspected);
        }
        return values;
    }

    /** The object at fault, if all that it fails is to be one incident. */
    Optional<ObjectRef> groupObject() {
        return condition().groupsByObject() ? condition().groupObject(values()) : Optional.empty();
    }

    boolean fits(Guard guard) {
        return guard.tests().isEmpty()
                || fits.computeIfAbsent(
                        guard,
                        untried -> intervals.stream().anyMatch(interval -> {
                            Map<String, String> own = interval.values();
                            own.putAll(inspected);
                            own.put("text", interval.example().text());
                            return guard.admits(own::get);
                        }));
    }

    /** What decides whether it explains others. More lines of a live fault that is already raised change none of it. */
    List<Object> significance() {
        boolean lastMatters = !isMature() || closure != null || !input.followsObjects();
        return List.of(
                id,
                strength,
                Optional.ofNullable(closure),
                lastMatters ? last : 0,
                persists(),
                inspected,
                opening().onsetKnown(),
                intervals.stream()
                        .map(interval -> List.of(
                                interval.key(),
                                interval.place(),
                                interval.example().sequence(),
                                interval.isOpen()))
                        .toList());
    }
}

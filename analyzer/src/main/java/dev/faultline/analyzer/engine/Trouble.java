package dev.faultline.analyzer.engine;

import static java.util.stream.Collectors.toSet;

import dev.faultline.analyzer.rules.Condition;
import dev.faultline.analyzer.rules.Guard;
import dev.faultline.schemas.incident.Closure;
import dev.faultline.schemas.incident.Scope;
import dev.faultline.schemas.observation.Place;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One condition on one node, or in one workload on one node, from its onset to its end. */
final class Trouble {
    /** Declared from the weakest to the strongest. */
    enum Standing {
        /** There is too little evidence. */
        UNPROVEN,
        /** It is proven, but has not outlasted its hold. */
        HELD,
        MATURE
    }

    private final List<Run> runs;
    private final Standing standing;
    private final long last;
    private final @Nullable Closure closure;
    private @Nullable Set<Place> workloads;

    /** The runs are in order. */
    Trouble(List<Run> runs, Standing standing) {
        this.runs = List.copyOf(runs);
        this.standing = standing;
        last = runs.stream().mapToLong(Run::last).max().orElseThrow();
        closure = Run.closureOf(runs);
    }

    List<Run> runs() {
        return runs;
    }

    Standing standing() {
        return standing;
    }

    boolean isMature() {
        return standing == Standing.MATURE;
    }

    Run opening() {
        return runs.get(0);
    }

    Condition condition() {
        return opening().condition();
    }

    @Nullable
    String node() {
        return opening().place().node();
    }

    long first() {
        return opening().first();
    }

    long last() {
        return last;
    }

    @Nullable
    Closure closure() {
        return closure;
    }

    /** When it closed, or the end of time. */
    long end() {
        return closure == null ? Long.MAX_VALUE : Math.max(last, closure.time().toEpochMilli());
    }

    /** Until when a recurrence reopens its incident. In files, only a recovery parts two stretches; silence does not. */
    long reopensUntil(Duration flapWindow) {
        return closure == null || (closure.reason() == Closure.Reason.QUIET && isRecorded())
                ? Long.MAX_VALUE
                : end() + flapWindow.toMillis();
    }

    boolean isRecorded() {
        return runs.stream().allMatch(Run::isRecorded);
    }

    /** Whether a live state says that it is going on now. */
    boolean persists() {
        return runs.stream().anyMatch(run -> run.isOpen() && run.isStanding() && !run.isRecorded());
    }

    /** How far its evidence goes. A live state lasts until it ends, so this never moves back when one does. */
    long reaches(long now) {
        return runs.stream()
                .filter(run -> run.isStanding() && !run.isRecorded())
                .mapToLong(run -> run.isOpen() ? now : run.end())
                .reduce(last, Math::max);
    }

    /** The workloads that it names, or one unknown workload if it names none. */
    Set<Place> workloads() {
        if (workloads == null) {
            Set<Place> named = runs.stream()
                    .filter(run ->
                            condition().scope() == Scope.WORKLOAD || run.place().workload() != null)
                    .map(run -> Place.ofWorkload(
                            run.place().namespace(), run.place().workload()))
                    .collect(toSet());
            workloads = named.isEmpty() ? Set.of(Place.NOWHERE) : named;
        }
        return workloads;
    }

    boolean fits(Guard guard) {
        return runs.stream().anyMatch(run -> run.fits(guard));
    }
}

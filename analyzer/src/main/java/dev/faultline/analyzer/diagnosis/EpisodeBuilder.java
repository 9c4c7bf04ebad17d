package dev.faultline.analyzer.diagnosis;

import static java.util.Comparator.naturalOrder;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import dev.faultline.analyzer.facts.FactStore;
import dev.faultline.analyzer.facts.Passes;
import dev.faultline.analyzer.rules.Harm;
import dev.faultline.analyzer.rules.Proof;
import dev.faultline.analyzer.rules.Steps;
import dev.faultline.analyzer.signal.Subject;
import dev.faultline.schemas.incident.Closure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Joins one site's intervals into episodes, and judges each against its thresholds and its hold. */
record EpisodeBuilder(FactStore facts, Tuning tuning) {
    private static final long BEFORE_JOINING_MILLIS = Duration.ofMinutes(2).toMillis();

    /** Every new pod is unscheduled for a moment. If that were a cause, all that it could explain would be looked at again. */
    private static final long MOMENT_MILLIS = 5_000;

    /** The intervals are in order. */
    List<Episode> episodesOf(List<Interval> intervals, Map<String, String> inspected) {
        List<List<Interval>> stretches = new ArrayList<>();
        List<Interval> current = new ArrayList<>();
        long reached = Long.MIN_VALUE;
        for (Interval interval : intervals) {
            if (isPassingThrough(interval)) {
                if (interval.isOpen() && facts.scheduler().hasReached(interval.first() + MOMENT_MILLIS)) {
                    stretches.add(List.of(interval));
                }
                continue;
            }
            if (interval.first() > reached && !prolongs(interval, current)) {
                current = new ArrayList<>();
                stretches.add(current);
            }
            current.add(interval);
            reached = Math.max(reached, interval.settlesAt());
        }
        return stretches.stream().map(stretch -> judge(stretch, inspected)).toList();
    }

    /** A file shows one state, which may be long after the last event that the kubelet let through. */
    private static boolean prolongs(Interval interval, List<Interval> stretch) {
        return interval.proof().equals(Proof.PROLONGING)
                && stretch.stream().anyMatch(earlier -> {
                    Closure closure = earlier.closure();
                    return closure != null
                            && interval.first() <= earlier.input().reopensUntil(closure, earlier.end(), Duration.ZERO);
                });
    }

    /** Until it has lasted by itself it joins no other interval, and if it ends sooner it was no fault. */
    private boolean isPassingThrough(Interval interval) {
        if (!interval.proof().eachObject() || !interval.input().followsObjects()) {
            return false;
        }
        List<Interval> alone = List.of(interval);
        return !lastsFor(alone, Math.max(interval.proof().lasting().toMillis(), holdOf(alone)), true);
    }

    private Episode judge(List<Interval> stretch, Map<String, String> inspected) {
        List<Interval> proof =
                stretch.stream()
                        .collect(groupingBy(interval -> interval.finding().rule()))
                        .values()
                        .stream()
                        .filter(this::meetsThresholds)
                        .flatMap(List::stream)
                        .sorted(Interval.ORDER)
                        .toList();
        if (proof.isEmpty()) {
            return new Episode(stretch, Episode.Strength.UNPROVEN, Long.MAX_VALUE, Harm.NEVER, inspected);
        }
        long asked = holdOf(proof);
        long hold = proof.stream().collect(groupingBy(Interval::input)).entrySet().stream()
                .mapToLong(some -> some.getKey().holdMillis(some.getValue(), asked))
                .min()
                .orElseThrow();
        Harm needsHarm = proof.stream()
                .map(interval -> requireNonNullElse(
                        interval.proof().needsHarm(), interval.condition().needsHarm()))
                .min(naturalOrder())
                .orElseThrow();
        List<Interval> lasting = Stream.concat(
                        proof.stream(),
                        stretch.stream().filter(interval -> interval.proof().equals(Proof.PROLONGING)))
                .toList();
        return new Episode(
                stretch,
                lastsFor(lasting, hold, true) ? Episode.Strength.MATURE : Episode.Strength.HELD,
                proof.get(0).first() + hold,
                needsHarm,
                inspected);
    }

    private boolean meetsThresholds(List<Interval> ofOneRule) {
        Proof proof = ofOneRule.get(0).proof();
        long span = ofOneRule.stream().mapToLong(Interval::last).max().orElseThrow()
                - ofOneRule.get(0).first();
        return proof.isMetBy(
                        Counts.of(ofOneRule), Math.max(span, proof.lasting().toMillis()))
                && lastsFor(ofOneRule, proof.lasting().toMillis(), false);
    }

    /** A state lasts until it is replaced; a line says nothing about what came after it, unless it is said only once. */
    private boolean lastsFor(List<Interval> intervals, long millis, boolean trustOnce) {
        long until = intervals.get(0).first() + millis;
        boolean goesOn = false;
        for (Interval interval : intervals) {
            boolean lasting =
                    interval.isState() || (trustOnce && interval.proof().once());
            if ((lasting && !interval.isOpen() ? interval.end() : interval.last()) >= until) {
                return true;
            }
            goesOn |= lasting && interval.isOpen() && interval.input().followsObjects();
        }
        return goesOn && facts.scheduler().hasReached(until);
    }

    /** A node is joining until it has been Ready, and its faults then have the long hold. */
    private long holdOf(List<Interval> proof) {
        long hold = proof.stream()
                .mapToLong(interval -> requireNonNullElse(
                                interval.proof().hold(), interval.condition().hold())
                        .toMillis())
                .min()
                .orElseThrow();
        long joiningHold = tuning.joiningHold().toMillis();
        if (hold == 0 || hold >= joiningHold) {
            return hold;
        }
        Interval opening = proof.get(0);
        Passes node = facts.subjects().passesOf(Subject.node(opening.place().node()));
        // A start that comes after the hold has run out may be the cure, and must not take back the incident.
        Long joined = node.of(Steps.JOINED)
                .floor(opening.first()
                        + (opening.input().followsObjects()
                                ? Math.min(hold, BEFORE_JOINING_MILLIS)
                                : BEFORE_JOINING_MILLIS));
        Long ready = node.of(Steps.NODE_READY).lower(opening.first());
        boolean joining =
                joined != null && joined >= opening.first() - joiningHold && (ready == null || ready < joined);
        return joining ? joiningHold : hold;
    }
}

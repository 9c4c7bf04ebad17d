package dev.faultline.analyzer.diagnosis;

import dev.faultline.analyzer.incremental.Index;
import dev.faultline.analyzer.incremental.Scheduler;
import dev.faultline.analyzer.signal.Finding;
import dev.faultline.analyzer.signal.Keys;
import dev.faultline.analyzer.signal.Span;
import dev.faultline.schemas.incident.Closure;
import dev.faultline.schemas.incident.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One failure is often logged several times, and only some of the lines name the pod. No step can clear the others, so
 * they end with the intervals beside them that a step can clear. So does a folded finding.
 */
final class PodlessIntervals {
    private static final long ALONGSIDE_MILLIS = 30_000;

    private final Index<Interval> named;

    PodlessIntervals(Scheduler scheduler) {
        named = new Index<>(
                scheduler, interval -> List.of(interval.first(), Optional.ofNullable(interval.closure())), key -> {});
    }

    void file(String finding, List<Interval> intervals) {
        named.put(finding, intervals, interval -> {
            if (isPodless(interval) || interval.finding().variant() != null) {
                return List.of();
            }
            return interval.condition().scope() == Scope.WORKLOAD
                            || interval.place().node() == null
                    ? List.of(onNode(interval), inWorkload(interval))
                    : List.of(onNode(interval));
        });
    }

    /** It is also cut wherever they ended between two of its lines, so that two brief failures do not make a long one. */
    List<Interval> close(Interval interval) {
        if (!isPodless(interval)) {
            return List.of(interval);
        }
        if (interval.finding().isFolded() || interval.finding().nature() != Finding.Nature.LINE) {
            return List.of(closeAtEnd(interval));
        }
        List<Span> spans = interval.spans();
        List<Interval> parts = new ArrayList<>();
        int start = 0;
        for (int next = 1; next < spans.size(); next++) {
            if (spans.get(next).first() - spans.get(next - 1).last() > ALONGSIDE_MILLIS) {
                Interval part = closeAtEnd(interval.part(spans.subList(start, next), null));
                if (part.settlesAt() < spans.get(next).first()) {
                    parts.add(part);
                    start = next;
                }
            }
        }
        parts.add(closeAtEnd(
                start == 0 ? interval : interval.part(spans.subList(start, spans.size()), interval.closure())));
        return parts;
    }

    private Interval closeAtEnd(Interval interval) {
        boolean ofWorkload = interval.finding().isFolded() && interval.place().workload() != null;
        List<Interval> alongside = named.get(ofWorkload ? inWorkload(interval) : onNode(interval)).stream()
                .filter(other -> other.first() <= interval.last() + ALONGSIDE_MILLIS
                        && other.end() >= interval.last() - ALONGSIDE_MILLIS)
                .toList();
        Closure closure = Interval.closureOf(alongside);
        return closure != null && closure.time().toEpochMilli() < interval.end()
                ? interval.closedBy(closure)
                : interval;
    }

    private static boolean isPodless(Interval interval) {
        Finding finding = interval.finding();
        // The kubelet collects a sandbox long after its pod has gone, when no step of that pod can clear a failure.
        boolean leftOver = !finding.sandboxes().isEmpty()
                && finding.place().pod() == null
                && finding.place().podUid() == null
                && interval.condition().scope() != Scope.WORKLOAD
                && (interval.isOpen() || interval.closedFor(Closure.Reason.QUIET));
        return finding.isFolded()
                || leftOver
                || (interval.place().pod() == null
                        && interval.place().workload() == null
                        && !interval.isState()
                        && !finding.undated());
    }

    private static String inWorkload(Interval interval) {
        return Keys.of(
                interval.condition().id(),
                interval.place().namespace(),
                interval.place().workload());
    }

    private static String onNode(Interval interval) {
        return Keys.of(interval.condition().id(), interval.place().node());
    }
}

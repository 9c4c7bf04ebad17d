package dev.faultline.analyzer.classify;

import dev.faultline.analyzer.signal.Fact;
import dev.faultline.analyzer.signal.Finding;
import dev.faultline.analyzer.signal.Link;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The lines that failing pods repeat in a storm, by their {@link Likeness}. Until its pod is due to be heard again, such
 * a line only adds to its node's counts, and need not go through the rules. To forget one only costs time.
 */
final class FamiliarLines {
    private static final int MOST = 1_000_000;
    private static final long LONGEST_MILLIS = Duration.ofMinutes(5).toMillis();

    private record Line(List<String> keys, Din.@Nullable Turns pod, long until) {}

    private final Din din;
    private final Map<Long, Line> lines = new HashMap<>();
    /** A node's pods share one list. */
    private final Map<List<String>, List<String>> lists = new HashMap<>();

    FamiliarLines(Din din) {
        this.din = din;
    }

    /** The keys, as {@link Repeats} makes them, of the findings that the line adds to. None if it must be read. */
    List<String> keysOf(long likeness, long time) {
        Line line = lines.get(likeness);
        return line == null
                        || time >= line.until()
                        || (line.pod() != null && line.pod().isVoid())
                ? List.of()
                : line.keys();
    }

    /** The facts are the whole line's, and the din has heard them. */
    void learn(long likeness, String cluster, List<Fact.Cumulative> facts, long time) {
        List<String> keys = new ArrayList<>();
        Din.Turns pod = null;
        long until = time + LONGEST_MILLIS;
        for (Fact.Cumulative fact : facts) {
            if (fact instanceof Finding whole) {
                Finding wide = din.widened(whole);
                Din.Turns turns = din.turnsOf(whole);
                if (wide.isOfPod() || (turns != null && pod != null && !turns.equals(pod))) {
                    return;
                }
                keys.add(Repeats.keyOf(cluster, wide));
                pod = turns != null ? turns : pod;
                until = turns != null ? Math.min(until, turns.next(whole.rule())) : until;
            } else if (!(fact instanceof Link)) {
                return;
            }
        }
        if (lines.size() < MOST) {
            lines.put(likeness, new Line(lists.computeIfAbsent(keys, List::copyOf), pod, until));
        }
    }

    void forgetOld(long now) {
        lines.values().removeIf(line -> line.until() < now);
        lists.clear();
    }
}

package dev.faultline.analyzer.classify;

import static java.util.Comparator.comparing;

import dev.faultline.analyzer.signal.Finding;
import dev.faultline.analyzer.signal.Keys;
import dev.faultline.analyzer.signal.Signal;
import dev.faultline.analyzer.state.Store;
import dev.faultline.analyzer.state.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Lets a finding through once in each interval, and merges its repeats until the interval ends. */
final class Repeats {
    private static final int MOST_FINDINGS = 20_000;

    private final Table<Signal> pending;
    /** For each finding that was sent in this interval, when its line was written. */
    private final Map<String, Long> sent = new HashMap<>();

    Repeats(Store store) {
        pending = store.table("pending", Signal.class);
    }

    /** Whether it is a repeat, which is then kept. */
    boolean holdBack(Finding finding, String cluster, long time) {
        String key = Keys.of(cluster, finding.key());
        Long earlier = sent.putIfAbsent(key, finding.last());
        if (earlier != null) {
            Finding repeat = finding.following(earlier);
            pending.merge(
                    key,
                    Signal.of(cluster, time, repeat),
                    time,
                    (old, added) -> Signal.of(cluster, time, ((Finding) old.fact()).merge(repeat)));
        }
        return earlier != null;
    }

    boolean isFull() {
        return sent.size() > MOST_FINDINGS;
    }

    /** Ends the interval. */
    List<Signal> release() {
        sent.clear();
        return pending.removeIf(row -> true).stream()
                .sorted(comparing(Table.Row::key))
                .map(Table.Row::value)
                .toList();
    }
}

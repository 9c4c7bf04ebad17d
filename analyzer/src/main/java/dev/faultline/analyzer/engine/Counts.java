package dev.faultline.analyzer.engine;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.groupingBy;

import dev.faultline.analyzer.signal.Finding;
import dev.faultline.analyzer.signal.Keys;
import java.util.List;

/** Adds up runs. The same lines often come in two files, such as events as JSON and as a table, and count once. */
final class Counts {
    private record Share(long first, long last, long count) {}

    /** Ages in tables are rounded, and all of a file's undated lines share one time. */
    private static final long ROUNDING_MILLIS = 60_000;

    private Counts() {}

    static long of(List<Run> runs) {
        if (runs.size() == 1 || runs.stream().noneMatch(Run::isRecorded)) {
            return runs.stream().mapToLong(Run::count).sum();
        }
        return runs.stream()
                .collect(groupingBy(run -> Keys.of(
                        run.finding().rule(),
                        run.place().node(),
                        run.place().pod(),
                        run.finding().channel().program())))
                .values()
                .stream()
                .mapToLong(Counts::acrossFiles)
                .sum();
    }

    private static long acrossFiles(List<Run> alike) {
        List<Share> shares = alike.stream()
                .collect(groupingBy(run -> Keys.of(
                        run.finding().channel().source(),
                        run.finding().channel().file())))
                .values()
                .stream()
                .map(file -> new Share(
                        file.stream().mapToLong(Run::first).min().orElseThrow(),
                        file.stream().mapToLong(Run::last).max().orElseThrow(),
                        file.stream().mapToLong(Run::count).sum()))
                .sorted(comparingLong(Share::first))
                .toList();
        long slack = alike.get(0).finding().nature() == Finding.Nature.LINE ? 0 : ROUNDING_MILLIS;
        long total = 0;
        long overlapping = 0;
        long reached = Long.MIN_VALUE;
        for (Share share : shares) {
            if (share.first() - slack > reached) {
                total += overlapping;
                overlapping = 0;
            }
            overlapping = Math.max(overlapping, share.count());
            reached = Math.max(reached, share.last());
        }
        return total + overlapping;
    }
}

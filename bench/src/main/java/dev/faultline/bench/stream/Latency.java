package dev.faultline.bench.stream;

import static java.util.Objects.requireNonNull;

import dev.faultline.bench.Figure;
import dev.faultline.bench.traffic.Episode;
import dev.faultline.bench.traffic.Pod;
import dev.faultline.bench.traffic.RecordedTraffic;
import dev.faultline.schemas.observation.Observation;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** How long a conclusive line takes to become a committed incident, among healthy lines at a steady rate. */
final class Latency {
    private static final double PROBES_PER_SECOND = 7;

    /** The largest cluster in the sizing guide. */
    private static final double ORDINARY_LINES_PER_SECOND = 5_000;

    private static final long TIMEOUT_NANOS = Duration.ofMinutes(1).toNanos();

    private final Rig rig;
    private final Supplier<Observation> traffic;
    private final Path scratch;
    private final Map<String, Long> sent = new HashMap<>();

    Latency(Rig rig, Supplier<Observation> traffic, Path scratch) {
        this.rig = rig;
        this.traffic = traffic;

        this.scratch = scratch;
    }

    List<Figure> measure(double linesPerSecond, int probes) throws IOException, InterruptedException {
        // The first failures make the JVM compile its hottest code anew, so they are reported apart.
        int warming = 2 * probes / 3;
        probe(linesPerSecond, warming + probes);
        double ordinaryRate = Math.min(linesPerSecond, ORDINARY_LINES_PER_SECOND);
        probe(ordinaryRate, probes);
        Map<String, Long> delays = delays();
        double[] first = sortedSeconds(delays, 0, warming);
        double[] busy = sortedSeconds(delays, warming, warming + probes);
        double[] ordinary = sortedSeconds(delays, warming + probes, sent.size());
        int slow = (int) Math.ceil(0.99 * probes) - 1;
        return List.of(
                Figure.check(
                        "probes that became incidents",
                        delays.size() + " of " + sent.size(),
                        delays.size() == sent.size()),
                Figure.note("longest latency of the first " + warming + " probes", Figure.of(first[warming - 1], "s")),
                median(linesPerSecond, busy),
                Figure.target("its 99th percentile, under 0.5 s", Figure.of(busy[slow], "s"), busy[slow] < 0.5),
                median(ordinaryRate, ordinary),
                Figure.note("its 99th percentile", Figure.of(ordinary[slow], "s")));
    }

    /** Sends so many more probes among healthy lines, and waits for their incidents. */
    private void probe(double linesPerSecond, int probes) throws IOException, InterruptedException {
        int repeat = RecordedTraffic.observationsPerRepeat();
        long lines = (long) (linesPerSecond * probes / PROBES_PER_SECOND) / repeat * repeat;
        try (Recording healthy = Recording.of(scratch, lines, () -> Rig.recordOf(traffic.get()))) {
            rig.drain();
            send(healthy, linesPerSecond, probes);
        }
        long deadline = System.nanoTime() + TIMEOUT_NANOS;
        Rig.await("the probes' incidents", () -> delays().size() == sent.size() || System.nanoTime() - deadline > 0);
    }

    private void send(Recording healthy, double linesPerSecond, int probes) throws IOException, InterruptedException {
        SplittableRandom random = new SplittableRandom(sent.size());
        long start = System.nanoTime();
        for (int lines = 0, done = 0; done < probes; Thread.sleep(2)) {
            double elapsed = (System.nanoTime() - start) / 1e9;
            for (; lines < elapsed * linesPerSecond && healthy.hasNext(); lines++) {
                rig.send(healthy.next());
            }
            if (done < elapsed * PROBES_PER_SECOND) {
                String node = "probe-" + sent.size();
                // A probe's time is when it was due, so a generator that falls behind cannot hide a delay.
                sent.put(node, start + (long) (done++ / PROBES_PER_SECOND * 1e9));
                rig.send(Rig.recordOf(Episode.CREDENTIALS_REJECTED
                        .lines(Pod.random(random, node), System.currentTimeMillis())
                        .get(0)
                        .observation(Rig.CLUSTER, 0, Duration.ZERO)));
            }
        }
    }

    private static Figure median(double linesPerSecond, double[] sorted) {
        return Figure.note(
                "latency at " + Figure.of(linesPerSecond, "observations/s") + ", median",
                Figure.of(sorted[sorted.length / 2], "s"));
    }

    private static double[] sortedSeconds(Map<String, Long> delays, int from, int to) {
        return IntStream.range(from, to)
                .mapToDouble(probe -> delays.getOrDefault("probe-" + probe, TIMEOUT_NANOS) / 1e9)
                .sorted()
                .toArray();
    }

    private Map<String, Long> delays() {
        Map<String, Long> delays = new HashMap<>();
        for (Rig.Arrival arrival : rig.arrivals()) {
            arrival.incident().nodes().stream()
                    .filter(sent::containsKey)
                    .forEach(node -> delays.putIfAbsent(node, arrival.nanos() - requireNonNull(sent.get(node))));
        }
        return delays;
    }
}

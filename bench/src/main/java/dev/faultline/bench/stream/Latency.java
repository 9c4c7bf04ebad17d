package dev.faultline.bench.stream;

import static java.util.Objects.requireNonNull;

import dev.faultline.bench.Figure;
import dev.faultline.bench.traffic.Episode;
import dev.faultline.bench.traffic.Line;
import dev.faultline.bench.traffic.Pod;
import dev.faultline.bench.traffic.Traffic;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** How long a conclusive line takes to become a committed incident, among healthy lines at a steady rate. */
final class Latency {
    private static final double PROBES_PER_SECOND = 7;
    private static final long TIMEOUT_NANOS = Duration.ofMinutes(1).toNanos();

    private final Rig rig;
    private final Traffic traffic;
    private final Map<String, Long> sent = new HashMap<>();
    private long sequence;

    Latency(Rig rig, Traffic traffic, long sequence) {
        this.rig = rig;
        this.traffic = traffic;
        this.sequence = sequence;
    }

    List<Figure> measure(double linesPerSecond, int probes) throws InterruptedException {
        rig.drain();
        // The first failures make the JVM compile its hottest code anew, so they are reported apart.
        int warming = 2 * probes / 3;
        SplittableRandom random = new SplittableRandom(probes);
        long start = System.nanoTime();
        for (long lines = 0; sent.size() < warming + probes; Thread.sleep(2)) {
            double elapsed = (System.nanoTime() - start) / 1e9;
            for (; lines < elapsed * linesPerSecond; lines++) {
                send(traffic.next());
            }
            if (sent.size() < elapsed * PROBES_PER_SECOND) {
                String node = "probe-" + sent.size();
                // A probe's time is when it was due, so a generator that falls behind cannot hide a delay.
                sent.put(node, start + (long) (sent.size() / PROBES_PER_SECOND * 1e9));
                send(Episode.CREDENTIALS_REJECTED
                        .lines(Pod.random(random, node), System.currentTimeMillis())
                        .get(0));
            }
        }
        long deadline = System.nanoTime() + TIMEOUT_NANOS;
        Rig.await("the probes' incidents", () -> delays().size() == sent.size() || System.nanoTime() - deadline > 0);
        Map<String, Long> delays = delays();
        double[] first = sortedSeconds(delays, 0, warming);
        double[] seconds = sortedSeconds(delays, warming, sent.size());
        double slow = seconds[(int) Math.ceil(0.99 * probes) - 1];
        return List.of(
                Figure.check(
                        "probes that became incidents",
                        delays.size() + " of " + sent.size(),
                        delays.size() == sent.size()),
                Figure.note("longest latency of the first " + warming + " probes", Figure.of(first[warming - 1], "s")),
                Figure.note(
                        "latency at " + Figure.of(linesPerSecond, "lines/s") + ", median",
                        Figure.of(seconds[probes / 2], "s")),
                Figure.target("latency, 99th percentile, under 1 s", Figure.of(slow, "s"), slow < 1));
    }

    private static double[] sortedSeconds(Map<String, Long> delays, int from, int to) {
        return IntStream.range(from, to)
                .mapToDouble(probe -> delays.getOrDefault("probe-" + probe, TIMEOUT_NANOS) / 1e9)
                .sorted()
                .toArray();
    }

    private void send(Line line) {
        rig.send(Rig.recordOf(line.observation(Rig.CLUSTER, sequence++, Duration.ZERO)));
    }

    private Map<String, Long> delays() {
        Map<String, Long> delays = new HashMap<>();
        for (Rig.Arrival arrival : rig.arrivals()) {
            arrival.incident()
                    .nodes()
                    .forEach(node -> delays.putIfAbsent(node, arrival.nanos() - requireNonNull(sent.get(node))));
        }
        return delays;
    }
}

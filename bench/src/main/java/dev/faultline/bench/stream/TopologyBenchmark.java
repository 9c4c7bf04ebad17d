package dev.faultline.bench.stream;

import dev.faultline.bench.Benchmark;
import dev.faultline.bench.Figure;
import dev.faultline.bench.Workspace;
import dev.faultline.bench.traffic.Traffic;
import dev.faultline.schemas.Topics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The analyzer's throughput beside a topology that only deserializes, and then its latency at half of that. */
public final class TopologyBenchmark implements Benchmark {
    private static final int NODES = 5_000;

    private static final String OBSERVATIONS = Topics.LIVE.observations();

    @Override
    public List<Figure> measure(Workspace workspace) throws Exception {
        workspace.run("build", workspace.faultline("--version"));
        try (Rig rig = new Rig(workspace)) {
            int lines = workspace.size(3_000_000, 20_000);
            Traffic traffic = new Traffic(workspace.seed(), NODES, NODES, System.currentTimeMillis(), List.of());
            for (int i = 0; i < lines; i++) {
                rig.send(Rig.recordOf(traffic.next().observation(Rig.CLUSTER, i, Duration.ZERO)));
            }
            rig.flush();
            Process baseline = workspace.start(
                    "baseline",
                    workspace.java(List.of(), Baseline.class, rig.connection().bootstrapServers(), "baseline"));
            double plain = rate(rig, Baseline.GROUP, lines, false);
            baseline.destroyForcibly().waitFor();
            // With no window for grouping, each probe's node is an incident of its own.
            Process analyzer = rig.startAnalyzer("groupWindow: 0s", "");
            double full = rate(rig, Topics.LIVE.analyzerGroup(), lines, true);

            List<Figure> figures = new ArrayList<>(List.of(
                    Figure.note("deserializing only", Figure.of(plain, "lines/s")),
                    Figure.note("the analyzer", Figure.of(full, "lines/s")),
                    Figure.target(
                            "throughput against deserializing only, at least 70 %",
                            Figure.of(100 * full / plain, "%"), full >= 0.7 * plain),
                    Figure.check(
                            "incidents from healthy traffic",
                            Integer.toString(rig.arrivals().size()),
                            rig.arrivals().isEmpty()),
                    Figure.note(
                            "observations on disk",
                            Figure.of((double) rig.diskBytes("observations") / lines, "bytes/line")),
                    Figure.note("signals on disk", Figure.of((double) rig.diskBytes("signals") / lines, "bytes/line")),
                    Figure.note(
                            "changelogs on disk, before compaction",
                            Figure.of((double) rig.diskBytes("changelog") / lines, "bytes/line")),
                    Figure.note(
                            "the analyzer's live heap",
                            Figure.of(rig.liveMegabytes(analyzer) * 1e6 / lines, "bytes/line"))));
            figures.addAll(new Latency(rig, traffic, lines, workspace.path("recording"))
                    .measure(workspace.isQuick() ? 500 : full / 2, workspace.size(300, 10)));
            return figures;
        }
    }

    /** From a quarter of the way, by when the code has been compiled, until the last signal has been through the engine. */
    private static double rate(Rig rig, String group, int lines, boolean throughEngine) throws InterruptedException {
        Rig.await(group + " to start", () -> rig.committed(group, OBSERVATIONS) >= lines / 4);
        long done = Math.min(lines - 1L, rig.committed(group, OBSERVATIONS));
        long start = System.nanoTime();
        if (throughEngine) {
            rig.drain();
        } else {
            Rig.await(group + " to finish", () -> rig.committed(group, OBSERVATIONS) >= lines);
        }
        return (lines - done) / ((System.nanoTime() - start) / 1e9);
    }
}

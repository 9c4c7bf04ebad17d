package dev.faultline.bench.stream;

import dev.faultline.bench.Benchmark;
import dev.faultline.bench.Figure;
import dev.faultline.bench.Workspace;
import dev.faultline.bench.traffic.RecordedTraffic;
import dev.faultline.schemas.Topics;
import dev.faultline.schemas.observation.Observation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The analyzer's throughput beside a topology that only deserializes, and then its latency, on recorded traffic. */
public final class TopologyBenchmark implements Benchmark {
    private static final int NODES = 5_000;
    private static final int BUSY_PER_SECOND = 20_000;

    private static final String OBSERVATIONS = Topics.LIVE.observations();

    @Override
    public List<Figure> measure(Workspace workspace) throws Exception {
        workspace.run("build", workspace.faultline("--version"));
        try (Rig rig = new Rig(workspace)) {
            int count = workspace.size(1_500, 25) * RecordedTraffic.observationsPerRepeat();
            Supplier<Observation> traffic = RecordedTraffic.observations(workspace.seed(), NODES);
            for (int i = 0; i < count; i++) {
                rig.send(Rig.recordOf(traffic.get()));
            }
            rig.flush();
            Process baseline = workspace.start(
                    "baseline",
                    workspace.java(List.of(), Baseline.class, rig.connection().bootstrapServers(), "baseline"));
            double plain = rate(rig, Baseline.GROUP, count, false);
            baseline.destroyForcibly().waitFor();
            // With no window for grouping, each probe's node is an incident of its own.
            Process analyzer = rig.startAnalyzer("groupWindow: 0s", "");
            double full = rate(rig, Topics.LIVE.analyzerGroup(), count, true);

            List<Figure> figures = new ArrayList<>(List.of(
                    Figure.note("deserializing only", Figure.of(plain, "observations/s")),
                    Figure.note("the analyzer", Figure.of(full, "observations/s")),
                    Figure.target(
                            "throughput against deserializing only, at least 80 %",
                            Figure.of(100 * full / plain, "%"), full >= 0.8 * plain),
                    Figure.check(
                            "incidents from healthy traffic",
                            Integer.toString(rig.arrivals().size()),
                            rig.arrivals().isEmpty()),
                    Figure.note(
                            "observations on disk",
                            Figure.of((double) rig.diskBytes("observations") / count, "bytes each")),
                    Figure.note("signals on disk", Figure.of((double) rig.diskBytes("signals") / count, "bytes each")),
                    Figure.note(
                            "changelogs on disk, before compaction",
                            Figure.of((double) rig.diskBytes("changelog") / count, "bytes each")),
                    Figure.note(
                            "the analyzer's live heap",
                            Figure.of(rig.liveMegabytes(analyzer) * 1e6 / count, "bytes each"))));
            figures.addAll(new Latency(rig, traffic, workspace.path("recording"))
                    .measure(workspace.isQuick() ? 500 : BUSY_PER_SECOND, workspace.size(300, 10)));
            return figures;
        }
    }

    /** From a quarter of the way, by when the code has been compiled, until the last signal has been through the engine. */
    private static double rate(Rig rig, String group, int count, boolean throughEngine) throws InterruptedException {
        Rig.await(group + " to start", () -> rig.committed(group, OBSERVATIONS) >= count / 4);
        long done = Math.min(count - 1L, rig.committed(group, OBSERVATIONS));
        long start = System.nanoTime();
        if (throughEngine) {
            rig.drain();
        } else {
            Rig.await(group + " to finish", () -> rig.committed(group, OBSERVATIONS) >= count);
        }
        return (count - done) / ((System.nanoTime() - start) / 1e9);
    }
}

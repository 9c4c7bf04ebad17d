package dev.faultline.bench.collectors;

import dev.faultline.bench.Benchmark;
import dev.faultline.bench.Figure;
import dev.faultline.bench.Workspace;
import java.util.ArrayList;
import java.util.List;

/** The heap, resident memory and CPU of {@code cluster-collector}, through a first list, a storm, a second list and an outage. */
public final class ClusterCollectorBenchmark implements Benchmark {
    private static final int LARGEST = 5_000;

    @Override
    public List<Figure> measure(Workspace workspace) throws Exception {
        List<Figure> figures = new ArrayList<>();
        for (int nodes : workspace.isQuick() ? List.of(20) : List.of(100, 1_000, LARGEST)) {
            try (ClusterRun run = new ClusterRun(workspace, new ScriptedObjects(nodes))) {
                figures.addAll(run.playRounds());
                if (nodes == LARGEST) {
                    figures.addAll(run.playOutage());
                }
            }
        }
        return figures;
    }
}

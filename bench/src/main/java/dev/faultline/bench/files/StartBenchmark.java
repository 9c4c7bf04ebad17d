package dev.faultline.bench.files;

import dev.faultline.bench.Benchmark;
import dev.faultline.bench.Figure;
import dev.faultline.bench.Workspace;
import java.util.List;

/** The whole process, launcher included, on a bundled example. */
public final class StartBenchmark implements Benchmark {
    @Override
    public List<Figure> measure(Workspace workspace) throws Exception {
        String example = Workspace.ROOT.resolve("examples/calico-unauthorized").toString();
        workspace.run("build", workspace.faultline("analyze", example));
        Timer timer = new Timer(workspace, workspace.size(15, 1));
        double[] seconds = timer.medians(
                workspace.faultline("analyze", example), workspace.faultline("analyze", "--output", "json", example));
        return List.of(
                Figure.check(
                        "names the cause", "cni.unauthorized", timer.outputOf(0).contains("cni.unauthorized")),
                Figure.target("a small input as text, under 1 s", Figure.of(seconds[0], "s"), seconds[0] < 1),
                Figure.target("a small input as JSON, under 1 s", Figure.of(seconds[1], "s"), seconds[1] < 1));
    }
}

package dev.faultline.bench.micro;

import dev.faultline.bench.Benchmark;
import dev.faultline.bench.Figure;
import dev.faultline.bench.Workspace;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs {@link HotPaths}. */
public final class HotPathsBenchmark implements Benchmark {
    @Override
    public List<Figure> measure(Workspace workspace) throws RunnerException {
        TimeValue iteration = TimeValue.milliseconds(workspace.size(1_000, 20));
        return new Runner(new OptionsBuilder()
                        .include(HotPaths.class.getName())
                        .mode(Mode.AverageTime)
                        .timeUnit(TimeUnit.MICROSECONDS)
                        .forks(workspace.size(1, 0))
                        .warmupIterations(workspace.size(5, 0))
                        .warmupTime(iteration)
                        .measurementIterations(workspace.size(5, 1))
                        .measurementTime(iteration)
                        .shouldFailOnError(true)
                        .verbosity(VerboseMode.SILENT)
                        .build())
                .run().stream()
                        .map(result -> Figure.note(
                                result.getPrimaryResult().getLabel(),
                                Figure.of(result.getPrimaryResult().getScore(), "µs")))
                        .toList();
    }
}

package dev.faultline.bench;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The benchmark command. It exits 1 if a figure misses its target or a result is wrong. */
@Command(name = "bench/run", description = "Measures Faultline against its targets.", mixinStandardHelpOptions = true)
public final class Bench implements Callable<Integer> {
    @Parameters(paramLabel = "NAME", description = "The benchmarks to run. Default: all.")
    private List<String> names = new ArrayList<>();

    @Option(names = "--quick", description = "Tiny sizes. Results are checked, and speed is not judged.")
    private boolean quick;

    @Option(names = "--seed", description = "The seed of the traffic. Default: 1.")
    private long seed = 1;

    @Option(
            names = "--storm-retry",
            paramLabel = "SECONDS",
            description = "How often each pod of the storm tries. Default: 13, as the kubelet does.")
    private int stormRetrySeconds = 13;

    @Option(names = "--work-dir", paramLabel = "DIR", description = "Where to put the temporary folder.")
    private Path parent = Path.of(System.getProperty("java.io.tmpdir"));

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Bench()).execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        Map<String, Benchmark> all = Catalogue.benchmarks(stormRetrySeconds);
        if (!all.keySet().containsAll(names)) {
            System.err.println("bench: the benchmarks are " + String.join(", ", all.keySet()));
            return 2;
        }
        boolean met = true;
        for (String name : names.isEmpty() ? all.keySet() : names) {
            System.out.println("== " + name);
            try (Workspace workspace = new Workspace(parent, seed, quick)) {
                for (Figure figure : requireNonNull(all.get(name)).measure(workspace)) {
                    System.out.println(figure.row(quick));
                    met &= figure.passes(quick);
                }
            }
        }
        return met ? 0 : 1;
    }
}

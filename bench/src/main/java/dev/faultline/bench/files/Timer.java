package dev.faultline.bench.files;

import dev.faultline.bench.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Times whole processes. */
record Timer(Workspace workspace, int runs) {
    /** The median of each command's seconds. They take turns, so that a change in the machine's load touches all. */
    double[] medians(ProcessBuilder... commands) throws IOException, InterruptedException {
        double[][] seconds = new double[commands.length][runs];
        for (int run = 0; run < runs; run++) {
            for (int i = 0; i < commands.length; i++) {
                long start = System.nanoTime();
                workspace.run("timed-" + i, commands[i]);
                seconds[i][run] = (System.nanoTime() - start) / 1e9;
            }
        }
        return Stream.of(seconds)
                .mapToDouble(each -> DoubleStream.of(each).sorted().toArray()[runs / 2])
                .toArray();
    }

    String outputOf(int command) throws IOException {
        return Files.readString(workspace.path("timed-" + command + ".out"));
    }
}

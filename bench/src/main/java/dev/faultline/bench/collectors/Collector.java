package dev.faultline.bench.collectors;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.faultline.bench.Workspace;
import dev.faultline.schemas.kafka.Connection;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** A collector as a user runs it: one role, through the launcher, in a process of its own. */
final class Collector implements AutoCloseable {
    private static final Duration START = Duration.ofMinutes(5);

    private final Workspace workspace;
    private final String name;
    private final int port = Workspace.freePort();
    private final Process process;

    /** {@code javaOptions} are added to the launcher's, and are only for watching. */
    Collector(Workspace workspace, String name, String role, Connection kafka, String config, String javaOptions)
            throws IOException, InterruptedException {
        this.workspace = workspace;
        this.name = name;
        ProcessBuilder command = workspace.faultline(
                "run",
                "--role",
                role,
                "--config",
                Files.writeString(workspace.path(name + ".yaml"), config).toString(),
                "--data-dir",
                workspace.path(name + "-data").toString(),
                "--bootstrap-servers",
                kafka.bootstrapServers(),
                "--health-listen",
                "127.0.0.1:" + port);
        command.environment().put("FAULTLINE_JAVA_OPTS", javaOptions);
        process = workspace.start(name, command);
        long end = System.nanoTime() + START.toNanos();
        while (!log().contains("Running " + role)) {
            checkAlive();
            if (System.nanoTime() - end > 0) {
                throw new IOException(name + " did not start: " + log());
            }
            Thread.sleep(100);
        }
    }

    ProcessHandle process() {
        return process.toHandle();
    }

    void checkAlive() throws IOException {
        if (!process.isAlive()) {
            throw new IOException(name + " exited " + process.exitValue() + ": " + log());
        }
    }

    /** The sum of the series that start so. Being scraped is part of a collector's work, and of its memory. */
    double metric(String prefix) throws IOException {
        checkAlive();
        try (InputStream page =
                URI.create("http://127.0.0.1:" + port + "/metrics").toURL().openStream()) {
            return new String(page.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> line.startsWith(prefix))
                    .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1)))
                    .sum();
        }
    }

    /** The heap in use straight after a full collection, in megabytes. */
    double liveHeap() throws IOException, InterruptedException {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        String classes = workspace
                .run("jcmd", new ProcessBuilder(jcmd, Long.toString(process.pid()), "GC.class_histogram"))
                .strip();
        return Long.parseLong(classes.substring(classes.lastIndexOf(' ') + 1)) / Usage.MEGABYTE;
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }

    private String log() throws IOException {
        return Files.readString(workspace.path(name + ".out")) + Files.readString(workspace.path(name + ".err"));
    }
}

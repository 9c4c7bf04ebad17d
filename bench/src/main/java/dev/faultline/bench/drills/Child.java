package dev.faultline.bench.drills;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.faultline.bench.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;

/** A process that can be killed, frozen and started again. */
final class Child {
    private final Workspace workspace;
    private final String name;
    private final ProcessBuilder command;
    private Process process;
    private boolean killed;

    /** Starts it. */
    Child(Workspace workspace, String name, ProcessBuilder command) throws IOException {
        this.workspace = workspace;
        this.name = name;
        this.command = command;
        process = workspace.start(name, command);
    }

    void kill() {
        killed = true;
        process.destroyForcibly().onExit().join();
    }

    void stop() {
        process.destroy();
        Patience.until(name + " to stop", () -> !process.isAlive());
    }

    void restart() throws IOException {
        killed = false;
        process = workspace.start(name, command);
    }

    void freeze() throws IOException, InterruptedException {
        signal("STOP");
    }

    void thaw() throws IOException, InterruptedException {
        signal("CONT");
    }

    /** A service gives up if Kafka does not answer soon after its start, and its supervisor would start it again. */
    void supervise() {
        if (killed || process.isAlive()) {
            return;
        }
        try {
            List<String> log = new String(Files.readAllBytes(workspace.path(name + ".err")), UTF_8)
                    .lines()
                    .toList();
            if (log.isEmpty() || !log.get(log.size() - 1).startsWith("faultline: no Kafka answered")) {
                throw new DrillFailure(name + " exited by itself with status " + process.exitValue());
            }
            System.out.println("  " + name + " had no answer from Kafka at its start, and is started again");
            restart();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void signal(String signal) throws IOException, InterruptedException {
        workspace.run("signal", new ProcessBuilder("sh", "-c", "kill -" + signal + " " + process.pid()));
    }
}

package dev.faultline.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.Utils;

/** A temporary folder and the processes started in it. Closing it, or stopping the JVM, removes both. */
public final class Workspace implements AutoCloseable {
    public static final Path ROOT = Path.of(System.getProperty("faultline.root", "."));

    private final Path folder;
    private final long seed;
    private final boolean quick;
    private final List<Process> processes = new ArrayList<>();

    public Workspace(Path parent, long seed, boolean quick) throws IOException {
        folder = Files.createTempDirectory(Files.createDirectories(parent), "faultline-bench-");
        this.seed = seed;
        this.quick = quick;
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    public long seed() {
        return seed;
    }

    public boolean isQuick() {
        return quick;
    }

    /** The size for this kind of run. */
    public int size(int full, int whenQuick) {
        return quick ? whenQuick : full;
    }

    public Path path(String name) {
        return folder.resolve(name);
    }

    /** The launcher, as a user would call it. The process that it starts becomes the JVM. */
    public ProcessBuilder faultline(String... arguments) {
        return command(List.of(ROOT.resolve("faultline").toString()), arguments);
    }

    /** A class of the benchmarks, in a JVM of its own. */
    public ProcessBuilder java(List<String> options, Class<?> main, String... arguments) {
        List<String> start = new ArrayList<>();
        start.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        start.addAll(options);
        start.addAll(List.of("-XX:+UseSerialGC", "-cp", System.getProperty("java.class.path"), main.getName()));
        return command(start, arguments);
    }

    /** Starts it, adding its output to the files {@code NAME.out} and {@code NAME.err}. */
    public synchronized Process start(String name, ProcessBuilder command) throws IOException {
        Process process = command.directory(folder.toFile())
                .redirectOutput(
                        ProcessBuilder.Redirect.appendTo(path(name + ".out").toFile()))
                .redirectError(
                        ProcessBuilder.Redirect.appendTo(path(name + ".err").toFile()))
                .start();
        processes.add(process);
        return process;
    }

    /** Runs it to its end, and returns its standard output. */
    public String run(String name, ProcessBuilder command) throws IOException, InterruptedException {
        Files.deleteIfExists(path(name + ".out"));
        int status = start(name, command).waitFor();
        if (status != 0) {
            throw new IOException(
                    command.command() + " exited " + status + ": " + Files.readString(path(name + ".err")));
        }
        return Files.readString(path(name + ".out"));
    }

    public static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    @Override
    public synchronized void close() {
        for (Process process : processes) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly().onExit().join();
        }
        if (Files.exists(folder)) {
            try {
                Utils.delete(folder.toFile());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private static ProcessBuilder command(List<String> start, String... arguments) {
        return new ProcessBuilder(
                Stream.concat(start.stream(), Stream.of(arguments)).toList());
    }
}

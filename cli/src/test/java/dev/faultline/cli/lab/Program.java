package dev.faultline.cli.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.faultline.cli.Invocation;
import dev.faultline.schemas.Json;
import dev.faultline.schemas.incident.Incident;
import dev.faultline.schemas.incident.Status;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The packaged program as a process of its own, inside the lab or outside. */
final class Program implements AutoCloseable {
    record Arrival(Instant time, Incident incident) {}

    private final Process process;
    private final Path log;
    private final List<Arrival> arrivals = new CopyOnWriteArrayList<>();

    Program(boolean inLab, Path log, Object... arguments) throws IOException {
        this.log = log;
        List<String> command = new ArrayList<>(inLab ? List.of(Lab.SCRIPT, "exec") : List.of());
        command.addAll(command(arguments));
        process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.appendTo(log.toFile()))
                .start();
        Thread reader = new Thread(() -> process.inputReader(UTF_8).lines().forEach(this::receive));
        reader.setUncaughtExceptionHandler(
                (thread, error) -> System.err.println("The program's output ended: " + error));
        reader.start();
    }

    /** The JDK's container detection fails on the lab's cgroup mounts. */
    static List<String> command(Object... arguments) {
        Stream<Object> java = Stream.of(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-XX:+UseSerialGC",
                "-XX:-UseContainerSupport",
                "-XX:TieredStopAtLevel=1",
                "-jar",
                Invocation.PROJECT.resolve("cli/target/faultline.jar"));
        return Stream.concat(java, Arrays.stream(arguments))
                .map(String::valueOf)
                .toList();
    }

    private void receive(String line) {
        arrivals.add(new Arrival(Instant.now(), Json.read(line.getBytes(UTF_8), Incident.class)));
        try {
            Files.writeString(
                    log.resolveSibling("incidents.jsonl"),
                    line + "\n",
                    StandardOpenOption.CREATE,
                    StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<Arrival> arrivals() {
        return List.copyOf(arrivals);
    }

    /** The latest revision of each incident that has opened, or opened again, since that many had arrived. */
    List<Incident> incidentsSince(int count) {
        Map<String, Incident> latest = new LinkedHashMap<>();
        arrivals().stream()
                .skip(count)
                .filter(arrival -> arrival.incident().status() == Status.OPEN
                        || latest.containsKey(arrival.incident().id()))
                .forEach(arrival -> latest.put(arrival.incident().id(), arrival.incident()));
        return List.copyOf(latest.values());
    }

    String log() throws IOException {
        return Files.readString(log);
    }

    /** As kill -9 does. */
    void kill() throws InterruptedException {
        List<ProcessHandle> family = Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .toList();
        family.forEach(ProcessHandle::destroyForcibly);
        process.waitFor();
    }

    /** Sends SIGTERM to the JVM, and says whether it ended in good time. */
    boolean stop() throws InterruptedException {
        Stream.concat(Stream.of(process.toHandle()), process.children())
                .filter(handle -> handle.info().command().orElse("").endsWith("/java"))
                .forEach(ProcessHandle::destroy);
        return process.waitFor(20, TimeUnit.SECONDS);
    }

    @Override
    public void close() throws InterruptedException {
        kill();
    }
}

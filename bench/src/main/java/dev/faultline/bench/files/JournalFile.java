package dev.faultline.bench.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.faultline.bench.traffic.Injection;
import dev.faultline.bench.traffic.Traffic;
import dev.faultline.schemas.Json;
import dev.faultline.schemas.incident.Incident;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.TreeSet;

/** A generated journal of a hundred nodes, with each kind of fault once. */
record JournalFile(Path path, long lines, List<Injection> injections) {
    private static final long START = Instant.parse("2026-05-04T08:00:00Z").toEpochMilli();
    private static final int NODES = 100;
    private static final int LINES_PER_SECOND = 200;

    static JournalFile write(Path path, long bytes, long seed) throws IOException {
        List<Injection> injections = Injection.ofEachFault(3, START + 20_000, START + 110_000);
        Traffic traffic = new Traffic(seed, NODES, LINES_PER_SECOND, START, injections);
        long lines = 0;
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(path), 1 << 20)) {
            for (long written = 0; written < bytes; lines++) {
                byte[] line = (traffic.next().text() + "\n").getBytes(UTF_8);
                out.write(line);
                written += line.length;
            }
        }
        // Otherwise the kernel would be writing it out during the measurement.
        try (FileChannel file = FileChannel.open(path, StandardOpenOption.WRITE)) {
            file.force(false);
        }
        return new JournalFile(path, lines, injections);
    }

    /** Whether the output of {@code analyze} names the injected faults, their nodes, and nothing else. */
    boolean isExplainedBy(String output) {
        return output.lines()
                .map(line -> Json.read(line.getBytes(UTF_8), Incident.class))
                .map(incident -> incident.cause() + new TreeSet<>(incident.nodes()))
                .sorted()
                .toList()
                .equals(injections.stream()
                        .map(injection -> injection.fault().cause() + new TreeSet<>(injection.nodes()))
                        .sorted()
                        .toList());
    }
}

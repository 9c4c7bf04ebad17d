package dev.faultline.bench.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.faultline.bench.traffic.Injection;
import dev.faultline.bench.traffic.Line;
import dev.faultline.bench.traffic.RecordedTraffic;
import dev.faultline.bench.traffic.Traffic;
import dev.faultline.schemas.Json;
import dev.faultline.schemas.incident.Incident;
import java.io.BufferedWriter;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.LongFunction;

/** A journal of five hundred healthy nodes, replayed from the lab, which ends with each kind of fault on nodes of its own. */
record JournalFile(Path path, long lines, List<Injection> injections) {
    private static final long START = Instant.parse("2026-05-04T08:00:00Z").toEpochMilli();
    private static final int NODES = 500;
    private static final long MILLIS_PER_LINE = 3;
    private static final long FAULT_MILLIS = 90_000;

    /** @param format gives a line's text */
    static JournalFile write(Path path, long bytes, long seed, Function<Line, String> format) throws IOException {
        LongFunction<Line> healthy = RecordedTraffic.lines(seed, NODES);
        int repeat = RecordedTraffic.linesPerRepeat();
        long lines = 0;
        List<Injection> injections;
        try (FileOutputStream file = new FileOutputStream(path.toFile());
                Writer out = new BufferedWriter(new OutputStreamWriter(file, UTF_8), 1 << 20)) {
            for (long written = 0; written < bytes || lines % repeat != 0; lines++) {
                String line = format.apply(healthy.apply(START + lines * MILLIS_PER_LINE)) + "\n";
                out.write(line);
                written += line.length();
            }
            long onset = START + lines * MILLIS_PER_LINE;
            injections = Injection.ofEachFault(NODES, 3, onset, Long.MAX_VALUE);
            Traffic faulty = new Traffic(seed, NODES, 1, onset, injections);
            for (Line line = faulty.next(); line.time() < onset + FAULT_MILLIS; line = faulty.next(), lines++) {
                out.write(format.apply(line) + "\n");
            }
            // Otherwise the kernel would be writing it out during the measurement.
            out.flush();
            file.getFD().sync();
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

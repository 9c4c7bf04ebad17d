package dev.faultline.bench.micro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.faultline.analyzer.classify.Classifier;
import dev.faultline.analyzer.rules.RuleBook;
import dev.faultline.analyzer.rules.RuleLoader;
import dev.faultline.analyzer.rules.Screen;
import dev.faultline.analyzer.signal.Signal;
import dev.faultline.analyzer.state.Store;
import dev.faultline.bench.traffic.Episode;
import dev.faultline.bench.traffic.Line;
import dev.faultline.bench.traffic.Pod;
import dev.faultline.bench.traffic.Traffic;
import dev.faultline.collector.logs.Envelopes;
import dev.faultline.collector.logs.LogLine;
import dev.faultline.collector.redact.Redactor;
import dev.faultline.collector.sift.Sieve;
import dev.faultline.collector.time.AnchoredDating;
import dev.faultline.collector.time.Dating;
import dev.faultline.schemas.Json;
import dev.faultline.schemas.observation.Observation;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** The work that is done for each line, under JMH. */
@State(Scope.Thread)
public class HotPaths {
    private static final int LINES = 1 << 13;
    /** Too few pods for a storm, so every line goes through the rules. */
    private static final int QUIET_LINES = 1 << 10;

    private static final long NOW = Instant.parse("2026-05-04T08:00:00Z").toEpochMilli();

    private final RuleBook book = RuleLoader.builtIn();
    private final Screen screen = new Screen(book, Sieve.ALWAYS_TAKEN);
    private final Classifier classifier = new Classifier(book, Store.unsaved(), 0);
    private final Dating dating = AnchoredDating.live(Instant.ofEpochMilli(NOW));
    private final List<Line> healthy = Stream.generate(new Traffic(1, 100, 200, NOW, List.of())::next)
            .limit(LINES)
            .toList();
    private final List<String> texts = healthy.stream().map(Line::text).toList();
    private final List<byte[]> messages =
            healthy.stream().map(line -> line.message().getBytes(UTF_8)).toList();
    private final List<byte[]> records = healthy.stream()
            .map(line -> Json.bytes(line.observation("bench", 0, Duration.ZERO)))
            .toList();
    private final List<Line> failing = new ArrayList<>();
    private long count;

    public HotPaths() {
        SplittableRandom random = new SplittableRandom(1);
        while (failing.size() < LINES) {
            failing.addAll(
                    Episode.CREDENTIALS_REJECTED.lines(Pod.random(random, Traffic.node(failing.size() % 100)), NOW));
        }
    }

    @Benchmark
    public Screen.Worth screenLine() {
        byte[] message = next(messages);
        return screen.worthOf(message, 0, message.length, false);
    }

    @Benchmark
    public @Nullable LogLine parseJournalLine() {
        return Envelopes.parse(next(texts), dating);
    }

    @Benchmark
    public String redactLine() {
        return Redactor.redact(next(healthy).message());
    }

    @Benchmark
    public Observation decodeObservation() {
        return Json.read(next(records), Observation.class);
    }

    @Benchmark
    public List<Signal> classifyHealthyLine() {
        return classify(next(healthy));
    }

    @Benchmark
    public List<Signal> classifyFailingLine() {
        return classify(failing.get((int) (count++ % QUIET_LINES)));
    }

    @Benchmark
    public List<Signal> classifyStormLine() {
        return classify(next(failing));
    }

    private List<Signal> classify(Line line) {
        return classifier.accept(line.observation("bench", count, Duration.ZERO), NOW);
    }

    private <T> T next(List<T> items) {
        return items.get((int) (count++ % LINES));
    }
}

package dev.faultline.collector.files;

import dev.faultline.collector.Entry;
import dev.faultline.collector.redact.Bodies;
import dev.faultline.collector.text.Habits;
import dev.faultline.collector.text.Lines;
import dev.faultline.collector.text.Tally;
import dev.faultline.collector.text.TextReader;
import dev.faultline.collector.time.DateSurvey;
import dev.faultline.collector.time.Dating;
import dev.faultline.schemas.Hashes;
import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.Observation;
import dev.faultline.schemas.observation.Origin;
import dev.faultline.schemas.observation.Place;
import dev.faultline.schemas.observation.Timing;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns files into observations. A first pass over each file's start and end finds the anchor for ages and missing
 * years, and who wrote the file. The second reads every line.
 */
public final class FileCollector {
    /** A log this long is taken to be whole, so that its silence about a fault means something. */
    private static final int WHOLE_LOG_LINES = 50;

    private static final int MOST_CHANNELS = 50_000;
    private static final int MOST_PROBLEMS = 1_000;

    private record Channel(@Nullable String node, @Nullable String program) {}

    private final List<Input> inputs;
    private final String cluster;
    private final List<Habits> habits = new ArrayList<>();
    private final Dating dating;
    private final String source;
    private final Set<String> problems = new LinkedHashSet<>();
    private final Tally tally = new Tally();
    private long sequence;
    private int files;

    /** @param now the anchor when no line has a date */
    public FileCollector(List<Input> inputs, String cluster, Instant now, ZoneId zone) {
        this.inputs = inputs;
        this.cluster = cluster;
        DateSurvey dates = new DateSurvey(now, zone);
        List<Object> identity = new ArrayList<>();
        for (Input input : inputs) {
            Unpacker.read(
                    input,
                    visitor((name, content, charset) -> {
                        byte[] sample = Sample.of(content, charset);
                        identity.addAll(List.of(name, input.size(), Arrays.hashCode(sample)));
                        habits.add(Habits.survey(
                                name, new Lines(new ByteArrayInputStream(sample), charset, new Tally()), dates));
                    }),
                    bytes -> {});
        }
        dating = dates.conclude();
        source = "files-" + Hashes.of(identity.toArray());
    }

    /** The same for the same files, so that sending them twice counts them once. */
    public String source() {
        return source;
    }

    /** Sends every observation, but not the end of the source, which must go to each partition. */
    public Summary collect(Consumer<Observation> sink, LongConsumer progress) {
        for (Input input : inputs) {
            Unpacker.read(
                    input,
                    visitor((name, content, charset) -> read(name, new Lines(content, charset, tally), sink)),
                    progress);
        }
        return new Summary(
                files, tally.lines(), tally.formats(), tally.plainLines(), tally.cutLines(), List.copyOf(problems));
    }

    public Observation end(int partitions) {
        return Observation.of(
                cluster, source, sequence, Timing.at(dating.anchor()), Place.NOWHERE, new Body.End(partitions));
    }

    private void read(String name, Lines lines, Consumer<Observation> sink) {
        Habits known = files < habits.size() ? habits.get(files) : Habits.NONE;
        files++;
        Map<Channel, LongSummaryStatistics> heard = new LinkedHashMap<>();
        Consumer<Entry> publish = entry -> sink.accept(new Observation(
                Observation.VERSION,
                cluster,
                source,
                sequence++,
                entry.timing(),
                entry.place(),
                new Origin(name, entry.line()),
                Bodies.sanitise(entry.body())));
        TextReader reader = new TextReader(lines, dating, known, tally, entry -> {
            if (entry.body() instanceof Body.Log log && !entry.timing().undated() && heard.size() < MOST_CHANNELS) {
                heard.computeIfAbsent(
                                new Channel(entry.place().node(), log.program()),
                                channel -> new LongSummaryStatistics())
                        .accept(entry.timing().happened(0));
            }
            publish.accept(entry);
        });
        reader.read();
        reader.firstBrokenDocument()
                .ifPresent(line -> note(name + ":" + line
                        + ": a JSON or YAML document is cut off or malformed; that part was read as text"));
        heard.forEach((channel, times) -> {
            if (times.getCount() >= WHOLE_LOG_LINES) {
                Timing timing = Timing.at(Instant.ofEpochMilli(times.getMax()))
                        .lasting(Duration.ofMillis(times.getMax() - times.getMin()));
                publish.accept(
                        new Entry(1, timing, Place.ofNode(channel.node()), new Body.Heartbeat(channel.program())));
            }
        });
    }

    private void note(String problem) {
        if (problems.size() < MOST_PROBLEMS) {
            problems.add(problem);
        }
    }

    private interface TextHandler {
        void text(String name, InputStream content, Charset charset) throws IOException;
    }

    private Unpacker.Visitor visitor(TextHandler handler) {
        return new Unpacker.Visitor() {
            @Override
            public void text(String name, InputStream content, Charset charset) throws IOException {
                try {
                    handler.text(name, content, charset);
                } catch (UncheckedIOException e) {
                    throw e.getCause();
                }
            }

            @Override
            public void problem(String message) {
                note(message);
            }
        };
    }
}

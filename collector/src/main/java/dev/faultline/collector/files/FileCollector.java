package dev.faultline.collector.files;

import dev.faultline.collector.Entry;
import dev.faultline.collector.redact.Bodies;
import dev.faultline.collector.sift.Sieve;
import dev.faultline.collector.text.Habits;
import dev.faultline.collector.text.Lines;
import dev.faultline.collector.text.Tally;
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
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns files into observations. A first pass over each file's start and end finds the anchor for ages and missing
 * years, and who wrote the file. The second reads every line, or those that a sieve wants.
 */
public final class FileCollector {
    private static final int MOST_PROBLEMS = 1_000;

    /** What the first pass found in one file. */
    private record Survey(int input, Habits habits, boolean large) {}

    private final List<Input> inputs;
    private final String cluster;
    private final List<Survey> surveys = new ArrayList<>();
    private final Dating dating;
    private final String source;
    private final Set<String> problems = new LinkedHashSet<>();
    private final Tally tally = new Tally();
    private final BitSet deferring = new BitSet();
    private long sequence;
    private int files;

    /** @param now the anchor when no line has a date */
    public FileCollector(List<Input> inputs, String cluster, Instant now, ZoneId zone) {
        this.inputs = inputs;
        this.cluster = cluster;
        DateSurvey dates = new DateSurvey(now, zone);
        List<Object> identity = new ArrayList<>();
        for (int i = 0; i < inputs.size(); i++) {
            int number = i;
            Input input = inputs.get(number);
            unpack(input, bytes -> {}, (name, content, charset) -> {
                byte[] sample = Sample.of(content, charset);
                identity.addAll(List.of(name, input.size(), Arrays.hashCode(sample)));
                Lines lines = new Lines(new ByteArrayInputStream(sample), charset, new Tally());
                surveys.add(new Survey(number, Habits.survey(name, lines, dates), sample.length > Sample.PART));
            });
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
        return collect(sink, progress, null);
    }

    /** The same, but of the lines of nodes' logs, only those that the sieve takes. */
    public Summary collect(Consumer<Observation> sink, LongConsumer progress, @Nullable Sieve sieve) {
        for (Input input : inputs) {
            unpack(input, progress, (name, content, charset) -> {
                long start = sequence;
                long linesBefore = tally.lines();
                FilePass pass = passOver(files, tally, sieve, entry -> publish(entry, name, start, sink));
                pass.read(content, charset);
                deferring.set(files++, pass.hasDeferred());
                pass.firstBrokenDocument()
                        .ifPresent(line -> note(name + ":" + line
                                + ": a JSON or YAML document is cut off or malformed; that part was read as text"));
                sequence = Math.max(sequence, start + tally.lines() - linesBefore);
                pass.heartbeats().forEach(entry -> publish(entry, name, start, sink));
            });
        }
        return new Summary(
                files, tally.lines(), tally.formats(), tally.plainLines(), tally.cutLines(), List.copyOf(problems));
    }

    /** Reads again the files in which lines were deferred, and sends only the lines that this sieve takes. */
    public void revisit(Consumer<Observation> sink, Sieve sieve) {
        for (int first = 0, end = 0; first < surveys.size(); first = end) {
            int input = surveys.get(first).input();
            while (end < surveys.size() && surveys.get(end).input() == input) {
                end++;
            }
            if (!deferring.get(first, end).isEmpty()) {
                AtomicInteger next = new AtomicInteger(first);
                unpack(inputs.get(input), bytes -> {}, (name, content, charset) -> {
                    int file = next.getAndIncrement();
                    if (deferring.get(file)) {
                        passOver(file, new Tally(), sieve, entry -> {
                                    if (FilePass.isSifted(entry)) {
                                        publish(entry, name, 0, sink);
                                    }
                                })
                                .read(content, charset);
                    }
                });
            }
        }
    }

    public Observation end(int partitions) {
        return Observation.of(
                cluster, source, sequence, Timing.at(dating.anchor()), Place.NOWHERE, new Body.End(partitions));
    }

    private FilePass passOver(int file, Tally counter, @Nullable Sieve sieve, Consumer<Entry> sink) {
        Survey survey = file < surveys.size() ? surveys.get(file) : new Survey(-1, Habits.NONE, false);
        return new FilePass(dating, survey.habits(), survey.large(), counter, sieve, sink);
    }

    /** Sequence numbers follow line numbers, so that they are the same whichever lines are left out. */
    private void publish(Entry entry, String file, long start, Consumer<Observation> sink) {
        sequence = Math.max(sequence, start + entry.line() - 1);
        sink.accept(new Observation(
                Observation.VERSION,
                cluster,
                source,
                sequence++,
                entry.timing(),
                entry.place(),
                new Origin(file, entry.line()),
                Bodies.sanitise(entry.body())));
    }

    private void note(String problem) {
        if (problems.size() < MOST_PROBLEMS) {
            problems.add(problem);
        }
    }

    private interface TextHandler {
        void text(String name, InputStream content, Charset charset) throws IOException;
    }

    private void unpack(Input input, LongConsumer progress, TextHandler handler) {
        Unpacker.Visitor visitor = new Unpacker.Visitor() {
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
        Unpacker.read(input, visitor, progress);
    }
}

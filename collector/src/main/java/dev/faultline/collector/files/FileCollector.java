package dev.faultline.collector.files;

import static java.util.Objects.requireNonNull;

import dev.faultline.collector.Entry;
import dev.faultline.collector.bundle.Bundles;
import dev.faultline.collector.bundle.KnownPods;
import dev.faultline.collector.bundle.LogPaths;
import dev.faultline.collector.redact.Bodies;
import dev.faultline.collector.sift.Sieve;
import dev.faultline.collector.text.FileContext;
import dev.faultline.collector.text.LineCounts;
import dev.faultline.collector.text.Lines;
import dev.faultline.collector.text.StatusLines;
import dev.faultline.collector.text.TextSurvey;
import dev.faultline.collector.time.CaptureTime;
import dev.faultline.collector.time.DateSurvey;
import dev.faultline.schemas.Hashes;
import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.Observation;
import dev.faultline.schemas.observation.Origin;
import dev.faultline.schemas.observation.Place;
import dev.faultline.schemas.observation.Timing;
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
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns files into observations. A first pass over each file's start and end finds the anchor for ages and missing
 * years, and who wrote the file. The second reads every line, or those that a sieve wants.
 */
public final class FileCollector {
    private static final int MOST_PROBLEMS = 1_000;

    private static final int FEW_FILES = 8;

    /** What the first pass found in one file. */
    private record Survey(String name, TextSurvey text, DateSurvey dates, boolean large) {}

    private final List<Input> inputs;
    private final String cluster;
    private final Instant now;

    /** For each input, those of the files in it. */
    private final List<List<Survey>> surveys = new ArrayList<>();

    private final Bundles bundles = new Bundles();
    private final KnownPods pods = new KnownPods();
    private final CaptureTime time;
    private final String source;
    private final Set<String> problems = new LinkedHashSet<>();
    private final LineCounts counts = new LineCounts();

    /** For each input, the files in which lines were deferred. */
    private final Map<Integer, BitSet> deferring = new TreeMap<>();

    private long sequence;
    private int files;

    /** @param now the anchor when no line has a date */
    public FileCollector(List<Input> inputs, String cluster, Instant now, ZoneId zone) {
        this.inputs = inputs;
        this.cluster = cluster;
        this.now = now;
        List<Object> identity = new ArrayList<>();
        for (Input input : inputs) {
            List<Survey> found = new ArrayList<>();
            unpack(input, bytes -> {}, (index, name, content, charset) -> {
                int part = Sample.partFor(name, inputs.size() <= FEW_FILES && name.equals(input.name()));
                byte[] sample = Sample.of(content, charset, part);
                identity.addAll(List.of(name, input.size(), Arrays.hashCode(sample)));
                DateSurvey dates = new DateSurvey(now);
                TextSurvey text = TextSurvey.of(sample, charset, dates.recorder(), pods);
                bundles.add(name, text.onlyHost());
                found.add(new Survey(name, text, dates, sample.length > part));
            });
            surveys.add(found);
        }
        List<DateSurvey> dates = surveys.stream()
                .flatMap(List::stream)
                .filter(file -> !(bundles.holds(file.name()) && LogPaths.isNoLog(file.name())))
                .map(Survey::dates)
                .toList();
        time = new CaptureTime(dates, now, zone, !bundles.isEmpty());
        source = "files-" + Hashes.of(identity.toArray());
    }

    /** The same for the same files, so that sending them twice counts them once. */
    public String source() {
        return source;
    }

    /** False if nothing in the files has a date, so that ages were counted back from the given present. */
    public boolean hasDates() {
        return time.hasDates();
    }

    /** Sends every observation, but not the end of the source, which must go to each partition. */
    public Summary collect(Consumer<Observation> sink, LongConsumer progress) {
        return collect(sink, progress, null);
    }

    /** The same, but of the lines of nodes' logs, only those that the sieve takes. */
    public Summary collect(Consumer<Observation> sink, LongConsumer progress, @Nullable Sieve sieve) {
        for (int i = 0; i < inputs.size(); i++) {
            int input = i;
            if (surveys.get(input).isEmpty()) {
                continue;
            }
            unpack(inputs.get(input), progress, (index, name, content, charset) -> {
                long start = sequence;
                long linesBefore = counts.lines();
                FilePass pass = passOver(input, index, name, counts, sieve, entry -> publish(entry, name, start, sink));
                pass.read(content, charset);
                files++;
                if (pass.hasDeferred()) {
                    deferring.computeIfAbsent(input, key -> new BitSet()).set(index);
                }
                pass.firstProblem().ifPresent(problem -> note(name + ":" + problem.line() + ": " + problem.message()));
                sequence = Math.max(sequence, start + counts.lines() - linesBefore);
                pass.heartbeats().forEach(entry -> publish(entry, name, start, sink));
            });
        }
        return new Summary(
                files, counts.lines(), counts.formats(), counts.plainLines(), counts.cutLines(), List.copyOf(problems));
    }

    /** Reads again the files in which lines were deferred, and sends only the lines that this sieve takes. */
    public void revisit(Consumer<Observation> sink, Sieve sieve) {
        deferring.forEach((input, wanted) -> unpack(inputs.get(input), bytes -> {}, (index, name, content, charset) -> {
            if (wanted.get(index)) {
                Consumer<Entry> sifted = entry -> {
                    if (FilePass.isSifted(entry)) {
                        publish(entry, name, 0, sink);
                    }
                };
                passOver(input, index, name, new LineCounts(), sieve, sifted).read(content, charset);
            }
        }));
    }

    /** Reads the files again, for their {@link StatusLines}. */
    public void collectStatusLines(Consumer<Observation> sink) {
        inputs.forEach(input -> unpack(
                input,
                bytes -> {},
                (index, name, content, charset) -> StatusLines.find(
                        new Lines(content, charset, new LineCounts()),
                        time.datingOf(new DateSurvey(now)).undated(),
                        entry -> publish(entry, name, 0, sink))));
    }

    public Observation end(int partitions) {
        return Observation.of(
                cluster, source, sequence, Timing.at(time.anchor()), Place.NOWHERE, new Body.End(partitions));
    }

    private FilePass passOver(
            int input, int index, String name, LineCounts counter, @Nullable Sieve sieve, Consumer<Entry> sink) {
        List<Survey> found = surveys.get(input);
        // An archive may have grown since the first pass.
        Survey survey =
                index < found.size() ? found.get(index) : new Survey(name, TextSurvey.NONE, new DateSurvey(now), false);
        FileContext file = new FileContext(name, bundles.holds(name), bundles.nodeOf(name), survey.text(), pods);
        return new FilePass(time.datingOf(survey.dates()), file, survey.large(), counter, sieve, sink);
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
        void text(int index, String name, InputStream content, Charset charset) throws IOException;
    }

    /** An input that cannot be read is named, and the others go on. */
    private void unpack(Input input, LongConsumer progress, TextHandler handler) {
        Unpacker.Visitor visitor = new Unpacker.Visitor() {
            private int index;

            @Override
            public void text(String name, InputStream content, Charset charset) throws IOException {
                try {
                    handler.text(index++, name, content, charset);
                } catch (UncheckedIOException e) {
                    throw e.getCause();
                }
            }

            @Override
            public void problem(String message) {
                note(message);
            }
        };
        try {
            Unpacker.read(input, visitor, progress);
        } catch (InputException e) {
            if (inputs.size() == 1) {
                throw e;
            }
            note(requireNonNull(e.getMessage()));
        }
    }
}

package dev.faultline.analyzer.stream;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.faultline.analyzer.classify.Classifier;
import dev.faultline.analyzer.engine.Engine;
import dev.faultline.analyzer.engine.Tuning;
import dev.faultline.analyzer.rules.RuleBook;
import dev.faultline.analyzer.signal.Fact;
import dev.faultline.analyzer.signal.Signal;
import dev.faultline.schemas.Json;
import dev.faultline.schemas.JsonSerde;
import dev.faultline.schemas.Topics;
import dev.faultline.schemas.incident.CloudEvents;
import dev.faultline.schemas.incident.Incident;
import dev.faultline.schemas.observation.Observation;
import dev.faultline.schemas.status.ClusterStatus;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.StreamPartitioner;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/** Observations to signals, and signals to incidents. The names of nodes and stores are part of what a release stores. */
public final class AnalyzerTopology {
    private static final String CLASSIFIER_STORE = "classifier-v1";
    private static final String ENGINE_STORE = "engine-v1";

    private static final long STATUS_MILLIS = 10_000;

    private AnalyzerTopology() {}

    public static Topology build(Topics topics, RuleBook book, Tuning tuning) {
        JsonSerde<Signal> signals = new JsonSerde<>(Signal.class);
        LogRecords lines = new LogRecords(book);
        return new Topology()
                .addSource(
                        "observations", new ByteArrayDeserializer(), new ByteArrayDeserializer(), topics.observations())
                .addProcessor("classify", () -> new Classify(book, lines), "observations")
                .addStateStore(new ChangelogStore.Builder(CLASSIFIER_STORE), "classify")
                .addSink(
                        "write-signals",
                        topics.signals(),
                        new StringSerializer(),
                        signals.serializer(),
                        AnalyzerTopology.partitioner(),
                        "classify")
                .addSource("signals", new ByteArrayDeserializer(), new ByteArrayDeserializer(), topics.signals())
                .addProcessor("correlate", () -> new Correlate(book, tuning), "signals")
                .addStateStore(new ChangelogStore.Builder(ENGINE_STORE), "correlate")
                .addSink(
                        "write-incidents",
                        topics.incidents(),
                        new StringSerializer(),
                        JsonSerde.incidents().serializer(),
                        "correlate")
                .addSink(
                        "write-status",
                        topics.status(),
                        new StringSerializer(),
                        new JsonSerde<>(ClusterStatus.class).serializer(),
                        "correlate");
    }

    /** Progress goes to every partition, because each has a clock. The rest goes by cluster. */
    @SuppressWarnings("removal") // The interface's only abstract method is deprecated.
    private static StreamPartitioner<String, Signal> partitioner() {
        return (topic, cluster, signal, partitions) -> signal.fact() instanceof Fact.Progress
                ? Optional.of(IntStream.range(0, partitions).boxed().collect(toSet()))
                : Optional.empty();
    }

    /** Records are decoded in the processors, so that whatever is wrong with one, it takes the same way to the dead letters. */
    private static byte[] valueOf(Record<byte[], byte[]> record) {
        return requireNonNull(record.value(), "the record has no value");
    }

    private static final class Classify extends ContextualProcessor<byte[], byte[], String, Signal> {
        private final RuleBook book;
        private final LogRecords lines;
        private @Nullable Classifier classifier;

        Classify(RuleBook book, LogRecords lines) {
            this.lines = lines;
            this.book = book;
        }

        /** Runs again after each rebalance or aborted transaction, so that memory never outlives the store's content. */
        @Override
        public void init(ProcessorContext<String, Signal> context) {
            super.init(context);
            classifier = new Classifier(
                    book,
                    context.<ChangelogStore>getStateStore(CLASSIFIER_STORE).content(),
                    context.taskId().partition());
        }

        @Override
        public void process(Record<byte[], byte[]> record) {
            Observation observation = lines.read(valueOf(record));
            if (observation == null) {
                return;
            }
            for (Signal signal : requireNonNull(classifier).accept(observation, record.timestamp())) {
                context().forward(new Record<>(signal.cluster(), signal, record.timestamp()));
            }
        }
    }

    private static final class Correlate extends ContextualProcessor<byte[], byte[], String, Object> {
        private final RuleBook book;
        private final Tuning tuning;
        private @Nullable Engine engine;

        Correlate(RuleBook book, Tuning tuning) {
            this.book = book;
            this.tuning = tuning;
        }

        @Override
        public void init(ProcessorContext<String, Object> context) {
            super.init(context);
            engine = new Engine(
                    book,
                    tuning,
                    context.<ChangelogStore>getStateStore(ENGINE_STORE).content());
        }

        @Override
        public void process(Record<byte[], byte[]> record) {
            Engine running = requireNonNull(engine);
            long before = running.clock();
            for (Incident incident : running.accept(Json.read(valueOf(record), Signal.class))) {
                context()
                        .forward(
                                new Record<>(
                                        incident.id(),
                                        incident,
                                        record.timestamp(),
                                        CloudEvents.headers(incident, Instant.ofEpochMilli(record.timestamp()))),
                                "write-incidents");
            }
            if (running.clock() / STATUS_MILLIS > before / STATUS_MILLIS) {
                running.statuses()
                        .forEach(status -> context()
                                .forward(new Record<>(status.cluster(), status, record.timestamp()), "write-status"));
            }
        }
    }
}

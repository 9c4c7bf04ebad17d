package dev.faultline.bench.stream;

import dev.faultline.analyzer.stream.TopicSetup;
import dev.faultline.bench.Workspace;
import dev.faultline.schemas.Json;
import dev.faultline.schemas.Topics;
import dev.faultline.schemas.incident.Incident;
import dev.faultline.schemas.kafka.Connection;
import dev.faultline.schemas.kafka.Offsets;
import dev.faultline.schemas.observation.Observation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/** A broker with the pipeline's topics, a way to write to it, and analyzers started as a user would. */
final class Rig implements AutoCloseable {
    static final String CLUSTER = "bench";
    private static final int PARTITIONS = 4;

    private static final Topics TOPICS = Topics.LIVE;
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    /** An incident, its size, and when by {@link System#nanoTime} it could first be read. */
    record Arrival(Incident incident, int bytes, long nanos) {}

    private final Workspace workspace;
    private final Connection connection;
    private final Admin admin;
    private final Producer<String, byte[]> producer;
    private final List<Arrival> arrivals = new CopyOnWriteArrayList<>();
    private final Thread reader = new Thread(this::read, "incidents");
    private final AtomicReference<@Nullable Exception> failure = new AtomicReference<>();
    private volatile boolean closed;

    Rig(Workspace workspace) throws IOException {
        this.workspace = workspace;
        int port = Workspace.freePort();
        workspace.start(
                "broker",
                workspace.java(
                        List.of("-Xmx1g"), Broker.class, workspace.path("kafka").toString(), Integer.toString(port)));
        connection = Connection.plain("127.0.0.1:" + port);
        admin = connection.admin();
        TopicSetup.ensure(admin, TOPICS, PARTITIONS);
        producer = new KafkaProducer<>(
                connection.producerProperties(Map.of(
                        ProducerConfig.COMPRESSION_TYPE_CONFIG,
                        "lz4",
                        ProducerConfig.BATCH_SIZE_CONFIG,
                        128 << 10,
                        ProducerConfig.LINGER_MS_CONFIG,
                        20)),
                new StringSerializer(),
                new ByteArraySerializer());
        reader.start();
    }

    Connection connection() {
        return connection;
    }

    /** {@code settings} are those of the {@code analyzer} section. */
    Process startAnalyzer(String settings, String javaOptions) throws IOException {
        Path config = Files.writeString(
                workspace.path("faultline.yaml"), "health: {listen: '0'}\nanalyzer: {" + settings + "}\n");
        ProcessBuilder command = workspace.faultline(
                "run",
                "--role",
                "analyzer",
                "--config",
                config.toString(),
                "--bootstrap-servers",
                connection.bootstrapServers());
        command.environment().put("FAULTLINE_JAVA_OPTS", javaOptions);
        return workspace.start("analyzer", command);
    }

    static ProducerRecord<String, byte[]> recordOf(Observation observation) {
        return new ProducerRecord<>(TOPICS.observations(), observation.key(), Json.bytes(observation));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback takes the result.
    void send(ProducerRecord<String, byte[]> record) {
        producer.send(record, (metadata, error) -> failure.compareAndSet(null, error));
    }

    void flush() {
        producer.flush();
        if (failure.get() != null) {
            throw new IllegalStateException("a record could not be sent", failure.get());
        }
    }

    List<Arrival> arrivals() {
        return arrivals;
    }

    long end(String topic) {
        return Offsets.ends(admin, topic).values().stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    long committed(String group, String topic) {
        return Offsets.await(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata()).entrySet().stream()
                .filter(offset -> offset.getKey().topic().equals(topic) && offset.getValue() != null)
                .mapToLong(offset -> offset.getValue().offset())
                .sum();
    }

    /** What the analyzer has yet to get through, in observations and signals. */
    long lag() {
        return Stream.of(TOPICS.observations(), TOPICS.signals())
                .mapToLong(topic -> end(topic) - committed(TOPICS.analyzerGroup(), topic))
                .sum();
    }

    /** Waits until the analyzer has been through everything that has been sent. */
    void drain() throws InterruptedException {
        flush();
        for (String topic : List.of(TOPICS.observations(), TOPICS.signals())) {
            Map<TopicPartition, Long> ends = Offsets.ends(admin, topic);
            await("the analyzer to read " + topic, () -> Offsets.reached(admin, TOPICS.analyzerGroup(), ends));
        }
    }

    /** The bytes on the broker's disk of the topics whose names end so. */
    long diskBytes(String topicEnding) throws IOException {
        try (Stream<Path> files = Files.walk(workspace.path("kafka"))) {
            return files.filter(file -> file.toString().matches(".*" + topicEnding + "-\\d+/\\d+\\.log"))
                    .mapToLong(file -> file.toFile().length())
                    .sum();
        }
    }

    /** What a process has left in its heap after a full collection. */
    double liveMegabytes(Process process) throws IOException, InterruptedException {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        List<String> histogram = workspace
                .run("heap", new ProcessBuilder(jcmd, Long.toString(process.pid()), "GC.class_histogram"))
                .lines()
                .toList();
        return Long.parseLong(histogram.get(histogram.size() - 1).split("\\s+")[2]) / 1e6;
    }

    static double cpuSeconds(Process process) {
        return process.info().totalCpuDuration().orElseThrow().toMillis() / 1e3;
    }

    static void await(String what, BooleanSupplier condition) throws InterruptedException {
        for (long deadline = System.nanoTime() + PATIENCE.toNanos(); !condition.getAsBoolean(); Thread.sleep(100)) {
            if (System.nanoTime() - deadline > 0) {
                throw new IllegalStateException("gave up waiting for " + what);
            }
        }
    }

    @Override
    public void close() {
        closed = true;
        producer.close(Duration.ZERO);
        admin.close(Duration.ZERO);
    }

    private void read() {
        try (KafkaConsumer<String, byte[]> consumer = connection.reader()) {
            consumer.assign(Offsets.ends(admin, TOPICS.incidents()).keySet());
            while (!closed) {
                for (ConsumerRecord<String, byte[]> record : consumer.poll(Duration.ofMillis(200))) {
                    arrivals.add(new Arrival(
                            Json.read(record.value(), Incident.class), record.value().length, System.nanoTime()));
                }
            }
        }
    }
}

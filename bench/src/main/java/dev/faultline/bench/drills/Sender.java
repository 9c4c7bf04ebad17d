package dev.faultline.bench.drills;

import dev.faultline.schemas.Json;
import dev.faultline.schemas.kafka.Connection;
import dev.faultline.schemas.observation.Observation;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/** The drills' own producer. It waits out any outage, so a line that goes missing was lost by Faultline. */
final class Sender implements AutoCloseable {
    private static final int PATIENCE_MILLIS = 300_000;
    private static final int LARGEST_RECORD = 16 << 20;

    private final KafkaProducer<String, byte[]> producer;
    private final AtomicReference<@Nullable Exception> failure = new AtomicReference<>();

    Sender(Connection connection) {
        producer = new KafkaProducer<>(
                connection.producerProperties(Map.of(
                        ProducerConfig.COMPRESSION_TYPE_CONFIG,
                        "lz4",
                        ProducerConfig.LINGER_MS_CONFIG,
                        50,
                        ProducerConfig.BATCH_SIZE_CONFIG,
                        128 << 10,
                        ProducerConfig.MAX_REQUEST_SIZE_CONFIG,
                        LARGEST_RECORD,
                        ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG,
                        5_000,
                        ProducerConfig.MAX_BLOCK_MS_CONFIG,
                        PATIENCE_MILLIS,
                        ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG,
                        PATIENCE_MILLIS)),
                new StringSerializer(),
                new ByteArraySerializer());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback takes the result.
    void send(String topic, long time, String key, byte @Nullable [] value) {
        producer.send(
                new ProducerRecord<>(topic, null, time, key, value),
                (metadata, error) -> failure.compareAndSet(null, error));
    }

    void observe(long time, Observation observation) {
        send(Probe.TOPICS.observations(), time, observation.key(), Json.bytes(observation));
    }

    void flush() {
        producer.flush();
        if (failure.get() != null) {
            throw new DrillFailure("the drill could not write its own records: " + failure.get());
        }
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
    }
}

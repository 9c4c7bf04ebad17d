package dev.faultline.collector.publish;

import dev.faultline.schemas.JsonSerde;
import dev.faultline.schemas.Topics;
import dev.faultline.schemas.kafka.Connection;
import dev.faultline.schemas.observation.Observation;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/** Sends observations to Kafka. Once one has failed for good, every later call fails, so that nothing is lost unnoticed. */
public final class Publisher implements Consumer<Observation>, AutoCloseable {
    private final Producer<String, Observation> producer;
    private final String topic;
    private final AtomicReference<@Nullable Exception> failure = new AtomicReference<>();

    public Publisher(Connection connection, Topics topics) {
        topic = topics.observations();
        Map<String, Object> properties = connection.producerProperties(Map.of(
                ProducerConfig.COMPRESSION_TYPE_CONFIG, "lz4",
                ProducerConfig.BATCH_SIZE_CONFIG, 128 << 10,
                ProducerConfig.BUFFER_MEMORY_CONFIG, 8L << 20));

        producer = new KafkaProducer<>(
                properties, new StringSerializer(), JsonSerde.observations().serializer());
    }

    @Override
    public void accept(Observation observation) {
        send(new ProducerRecord<>(topic, observation.key(), observation));
    }

    /** Marks the end of a source's files in every partition, and waits until Kafka has everything. */
    public void finish(IntFunction<Observation> end) {
        flush();
        int partitions = producer.partitionsFor(topic).size();
        Observation marker = end.apply(partitions);
        for (int partition = 0; partition < partitions; partition++) {
            send(new ProducerRecord<>(topic, partition, marker.key(), marker));
        }
        flush();
    }

    public void flush() {
        producer.flush();
        check();
    }

    @Override
    public void close() {
        producer.close(Duration.ofSeconds(5));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback takes the result.
    private void send(ProducerRecord<String, Observation> record) {
        check();
        producer.send(record, (metadata, error) -> failure.compareAndSet(null, error));
    }

    private void check() {
        Exception error = failure.get();
        if (error != null) {
            throw new KafkaException(
                    "an observation could not be written to " + topic + ": " + error.getMessage(), error);
        }
    }
}

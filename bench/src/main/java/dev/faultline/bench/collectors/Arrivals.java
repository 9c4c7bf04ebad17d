package dev.faultline.bench.collectors;

import dev.faultline.schemas.Json;
import dev.faultline.schemas.Topics;
import dev.faultline.schemas.kafka.Connection;
import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.Observation;
import java.time.Duration;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** Reads one cluster's observations from the start of the topic. */
final class Arrivals implements AutoCloseable {
    private final KafkaConsumer<String, byte[]> consumer;
    private final String cluster;

    Arrivals(Connection kafka, String cluster) {
        this.cluster = cluster;
        consumer = kafka.reader();
        consumer.assign(consumer.partitionsFor(Topics.LIVE.observations()).stream()
                .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
                .toList());
    }

    /** Hands over all that the topic holds and that has not been read yet, each with the time at which the broker stored it. */
    void read(ObjLongConsumer<Observation> reader) {
        Map<TopicPartition, Long> ends = consumer.endOffsets(consumer.assignment());
        while (ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
            for (ConsumerRecord<String, byte[]> record : consumer.poll(Duration.ofMillis(200))) {
                if (record.key().startsWith(cluster + "/")) {
                    reader.accept(Json.read(record.value(), Observation.class), record.timestamp());
                }
            }
        }
    }

    static boolean isGap(Observation observation) {
        return observation.body() instanceof Body.Log log && log.message().startsWith("Faultline gap: ");
    }

    @Override
    public void close() {
        consumer.close();
    }
}

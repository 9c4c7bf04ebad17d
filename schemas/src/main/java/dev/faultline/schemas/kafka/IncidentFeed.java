package dev.faultline.schemas.kafka;

import static java.util.Objects.requireNonNullElse;

import dev.faultline.schemas.Json;
import dev.faultline.schemas.Topics;
import dev.faultline.schemas.incident.Incident;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** Reads committed revisions from the incident topic, from its start. */
public final class IncidentFeed implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(100);

    private final KafkaConsumer<String, byte[]> consumer;
    private final Consumer<String> complaints;

    /** {@code complaints} is told of each record that is not an incident. */
    public IncidentFeed(Connection connection, Topics topics, Consumer<String> complaints) {
        this.complaints = complaints;
        consumer = connection.reader();
        consumer.assign(consumer.partitionsFor(topics.incidents()).stream()
                .map(info -> new TopicPartition(info.topic(), info.partition()))
                .toList());
    }

    public void skipPast() {
        consumer.seekToEnd(consumer.assignment());
        consumer.assignment().forEach(consumer::position);
    }

    public List<Incident> poll() {
        List<Incident> revisions = new ArrayList<>();
        for (ConsumerRecord<String, byte[]> record : consumer.poll(POLL)) {
            try {
                revisions.add(Json.read(requireNonNullElse(record.value(), new byte[0]), Incident.class));
            } catch (IllegalArgumentException e) {
                complaints.accept("skipped offset " + record.offset() + " of " + record.topic() + "-"
                        + record.partition() + ": " + e.getMessage());
            }
        }
        return revisions;
    }

    /** The latest revision of each incident that changed before the offsets. */
    public List<Incident> readTo(Map<TopicPartition, Long> ends) {
        Map<String, Incident> latest = new LinkedHashMap<>();
        while (ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
            poll().forEach(incident -> latest.put(incident.id(), incident));
        }
        return List.copyOf(latest.values());
    }

    @Override
    public void close() {
        consumer.close();
    }
}

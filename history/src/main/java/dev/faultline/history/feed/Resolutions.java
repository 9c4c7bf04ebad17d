package dev.faultline.history.feed;

import dev.faultline.history.query.HistoryException;
import dev.faultline.schemas.Json;
import dev.faultline.schemas.Topics;
import dev.faultline.schemas.incident.Incident;
import dev.faultline.schemas.kafka.Connection;
import dev.faultline.schemas.kafka.Offsets;
import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.Observation;
import dev.faultline.schemas.observation.Place;
import dev.faultline.schemas.observation.Timing;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Tells the analyzer that a person closed an incident. It answers on the incident topic, where every consumer sees it. */
public record Resolutions(Connection kafka, Topics topics) {
    private static final int PATIENCE_MILLIS = 10_000;

    /** Returns once Kafka has the request. */
    public void send(Incident incident, String reason) {
        // The analyzer drops a sequence number that it has seen from a source, so each request is a source of its own.
        Observation request = Observation.of(
                incident.cluster(),
                "person-" + UUID.randomUUID(),
                0,
                Timing.aged(Duration.ZERO),
                Place.NOWHERE,
                new Body.Resolution(incident.id(), reason));
        Map<String, Object> properties = kafka.properties(Map.of(
                ProducerConfig.MAX_BLOCK_MS_CONFIG, PATIENCE_MILLIS,
                ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, PATIENCE_MILLIS / 2,
                ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, PATIENCE_MILLIS));
        try (Producer<String, byte[]> producer =
                new KafkaProducer<>(properties, new StringSerializer(), new ByteArraySerializer())) {
            Offsets.await(
                    producer.send(new ProducerRecord<>(topics.observations(), request.key(), Json.bytes(request))));
        } catch (KafkaException e) {
            throw HistoryException.unavailable("cannot write to " + topics.observations() + ": " + e.getMessage());
        }
    }
}

package dev.faultline.bench.stream;

import static java.util.Objects.requireNonNull;

import dev.faultline.analyzer.stream.AnalyzerService;
import dev.faultline.schemas.JsonSerde;
import dev.faultline.schemas.Topics;
import dev.faultline.schemas.kafka.Connection;
import dev.faultline.schemas.observation.Observation;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorSupplier;
import org.apache.kafka.streams.processor.api.Record;

/** A topology with the analyzer's settings that only deserializes observations. The arguments are a broker and a folder. */
public final class Baseline {
    static final String GROUP = "baseline";

    private Baseline() {}

    public static void main(String[] arguments) throws InterruptedException {
        Map<String, Object> properties = AnalyzerService.properties(new AnalyzerService.Settings(
                Connection.plain(arguments[0]), Topics.LIVE, Path.of(arguments[1]), 1, Duration.ZERO));
        properties.put(StreamsConfig.APPLICATION_ID_CONFIG, GROUP);
        ProcessorSupplier<byte[], Observation, Void, Void> discard = () -> new Processor<>() {
            @Override
            public void process(Record<byte[], Observation> record) {
                requireNonNull(record.value());
            }
        };
        Topology topology = new Topology()
                .addSource(
                        "observations",
                        new ByteArrayDeserializer(),
                        JsonSerde.observations().deserializer(),
                        Topics.LIVE.observations())
                .addProcessor("discard", discard, "observations");
        try (KafkaStreams streams = new KafkaStreams(topology, new StreamsConfig(properties))) {
            streams.start();
            Thread.currentThread().join();
        }
    }
}

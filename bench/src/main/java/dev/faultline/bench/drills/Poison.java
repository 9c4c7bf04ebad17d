package dev.faultline.bench.drills;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.faultline.bench.traffic.Line;
import dev.faultline.bench.traffic.Traffic;
import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.Level;
import dev.faultline.schemas.observation.Observation;
import dev.faultline.schemas.observation.Place;
import dev.faultline.schemas.observation.Timing;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Records that nothing can use, and usable ones far beyond any limit, in every place that Faultline reads. */
final class Poison {
    /** Five times Kafka's limit, which applies after compression. */
    private static final int HUGE = 5 << 20;

    private Poison() {}

    static void spread(Sources sources, Sender sender) {
        long now = System.currentTimeMillis();
        for (String topic : topics(sources)) {
            List<byte[]> values = unusable();
            for (int i = 0; i < values.size(); i++) {
                sender.send(topic, now, "poison-" + i, values.get(i));
            }
            sender.send(topic, now, "poison", null);
        }
        String flood = "lorem ipsum ".repeat(HUGE / 12);
        Line shipped = new Line(now, Traffic.node(0), "kubelet", Level.INFO, flood);
        sources.write(shipped, sender);
        sources.write(new Line(now, Story.TAILED, "kubelet", Level.INFO, flood), sender);
        sources.append(new byte[] {0, (byte) 0xff, (byte) 0xc3, 0x1b, '\n'});
        sender.observe(
                now,
                Observation.of(
                        sources.cluster(),
                        "poison",
                        0,
                        Timing.aged(Duration.ZERO),
                        Place.ofNode(shipped.node()),
                        new Body.Log("kubelet", Level.INFO, flood)));
        sender.flush();
    }

    /** Each unusable record must become a dead letter. A collector may write one twice. */
    static void awaitDeadLetters(Sources sources, Probe probe) {
        long wanted = unusable().size() + 1L;
        for (String topic : topics(sources)) {
            Patience.until(
                    wanted + " dead letters from " + topic,
                    () -> wanted
                            == probe.committed(Probe.TOPICS.deadLetters()).stream()
                                    .filter(letter -> header(letter, "topic").equals(topic))
                                    .map(letter -> header(letter, "partition") + "/" + header(letter, "offset"))
                                    .distinct()
                                    .count());
        }
    }

    private static List<String> topics(Sources sources) {
        return List.of(sources.topic(), Probe.TOPICS.observations(), Probe.TOPICS.signals());
    }

    private static List<byte[]> unusable() {
        return Stream.concat(
                        Stream.of(new byte[0], new byte[] {(byte) 0xff, (byte) 0xfe, 0, 1}),
                        Stream.of(
                                        "not JSON",
                                        "{\"schemaVersion\": 1, \"cluster\": ",
                                        "{\"schemaVersion\": 99}",
                                        "null",
                                        "[".repeat(100_000),
                                        "? ".repeat(HUGE / 2))
                                .map(text -> text.getBytes(UTF_8)))
                .toList();
    }

    private static String header(ConsumerRecord<String, byte[]> letter, String name) {
        return new String(
                letter.headers().lastHeader("__streams.errors." + name).value(), UTF_8);
    }
}

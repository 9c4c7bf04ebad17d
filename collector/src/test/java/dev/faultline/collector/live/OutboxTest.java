package dev.faultline.collector.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.Place;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OutboxTest {
    @Test
    void aFullOutboxKeepsTheNewestAndReportsTheRestAsAGap() {
        AtomicInteger losses = new AtomicInteger();
        Outbox outbox = new Outbox(2, losses::incrementAndGet);
        Stream.of("a1", "b1", "b2", "c1")
                .forEach(text ->
                        outbox.put(text.substring(0, 1), Sighting.now(Place.NOWHERE, new Body.Log(null, null, text))));
        Recorder recorder = new Recorder();

        try (Worker worker = new Worker("outbox", () -> outbox.drainTo(recorder))) {
            await().until(() -> losses.get() == 1);
            assertThat(worker.failure()).isEmpty();
        }

        assertThat(recorder.messages())
                .containsExactly(
                        "Faultline gap: 1 observations were dropped while Kafka could not take them", "b2", "c1");
    }

    @Test
    void aSourceThatIsFasterThanKafkaWaitsAndLosesNothing() {
        Outbox outbox = new Outbox(20, () -> {});
        Recorder recorder = new Recorder();
        List<String> texts =
                IntStream.range(0, 2_000).mapToObj(Integer::toString).toList();
        try (Worker worker = new Worker("outbox", () -> outbox.drainTo(recorder))) {
            outbox.put("first", line("first"));
            await().until(() -> !recorder.messages().isEmpty());
            texts.forEach(text -> outbox.put(text, line(text)));
            await().until(() -> recorder.messages().contains("1999"));
            assertThat(worker.failure()).isEmpty();
        }

        assertThat(recorder.messages().stream().skip(1)).containsExactlyElementsOf(texts);
    }

    @Test
    void inAnOutageNobodyWaitsAndLargeSightingsFillItSooner() {
        Outbox outbox = new Outbox(50_000, () -> {});
        Recorder recorder = new Recorder();
        recorder.setDown(true);
        Sighting large = line("word ".repeat(3_000));
        try (Worker worker = new Worker("outbox", () -> outbox.drainTo(recorder))) {
            IntStream.range(0, 20_000).forEach(key -> outbox.put(Integer.toString(key), large));
            assertThat(outbox.size()).isBetween(6_000, 9_000);
            recorder.setDown(false);
            await().until(() -> recorder.sightings().stream().anyMatch(Sighting::isGap));
            assertThat(worker.failure()).isEmpty();
        }
    }

    @Test
    void aWorkerThatDiesSaysWhy() {
        try (Worker worker = new Worker("source", () -> {
            throw new IllegalStateException("broken");
        })) {
            await().untilAsserted(() ->
                    assertThat(worker.failure()).contains("source died: java.lang.IllegalStateException: broken"));
        }
    }

    private static Sighting line(String text) {
        return Sighting.now(Place.NOWHERE, new Body.Log(null, null, text));
    }
}

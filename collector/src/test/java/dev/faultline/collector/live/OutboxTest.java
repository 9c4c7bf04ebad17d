package dev.faultline.collector.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.Place;
import java.util.concurrent.atomic.AtomicInteger;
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
    void aWorkerThatDiesSaysWhy() {
        try (Worker worker = new Worker("source", () -> {
            throw new IllegalStateException("broken");
        })) {
            await().untilAsserted(() ->
                    assertThat(worker.failure()).contains("source died: java.lang.IllegalStateException: broken"));
        }
    }
}

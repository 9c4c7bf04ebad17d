package dev.faultline.analyzer.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.faultline.analyzer.Simulation;
import dev.faultline.schemas.Json;
import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.Level;
import dev.faultline.schemas.observation.Observation;
import dev.faultline.schemas.observation.Place;
import dev.faultline.schemas.observation.Timing;
import java.time.Duration;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class NodeLineTest {
    private final Random random = new Random(5);

    @Test
    void aNodesLineIsReadAsDataBindingReadsItAndNoPartOfOneIs() {
        for (int round = 0; round < 300; round++) {
            Observation line = line("ab\"\\},: ");
            byte[] bytes = Json.bytes(line);
            assertThat(read(bytes)).isEqualTo(line);
            for (int length = 0; length < bytes.length; length++) {
                assertThat(read(Arrays.copyOf(bytes, length))).isNull();
            }
        }
    }

    @Test
    void whateverElseALineHoldsItComesThroughWhole() {
        LogRecords records = new LogRecords(Simulation.BOOK);
        for (int round = 0; round < 500; round++) {
            Observation line = line("a\"\\n\n\t\u0001/\u00e9\u20ac");
            Body.Log error = new Body.Log("kubelet", Level.ERROR, ((Body.Log) line.body()).message());
            Observation serious = Observation.of(line.cluster(), line.source(), 1, line.timing(), line.place(), error);
            assertThat(records.read(Json.bytes(serious), true)).isEqualTo(serious);
        }
    }

    private Observation line(String alphabet) {
        Supplier<String> text = () -> random.ints(random.nextInt(4) * random.nextInt(4), 0, alphabet.length())
                .mapToObj(letter -> alphabet.substring(letter, letter + 1))
                .collect(joining());
        Level level =
                Arrays.asList(null, Level.INFO, Level.WARNING, Level.ERROR).get(random.nextInt(4));
        return Observation.of(
                "c" + text.get(),
                "s" + text.get(),
                random.nextLong(1L << 50),
                Timing.aged(Duration.ofMillis(random.nextInt(5_000))),
                Place.ofNode("n" + text.get()),
                new Body.Log(text.get(), level, text.get()));
    }

    private static Observation read(byte[] bytes) {
        return NodeLine.read(new String(bytes, UTF_8), bytes);
    }
}

package dev.faultline.schemas;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.ObjectState;
import dev.faultline.schemas.observation.Observation;
import dev.faultline.schemas.observation.Place;
import dev.faultline.schemas.observation.Timing;
import dev.faultline.schemas.observation.WorkloadNames;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SchemasTest {
    @Test
    void readersIgnoreFieldsThatTheyDoNotKnow() {
        String json = """
                {"schemaVersion":1,"cluster":"prod","source":"s","sequence":7,"future":{"a":[1]},
                 "timing":{"ageMillis":250,"future":1},"body":{"kind":"log","message":"hello","future":true}}""";

        Observation observation = Json.read(json.getBytes(UTF_8), Observation.class);

        assertThat(observation)
                .isEqualTo(Observation.of(
                        "prod",
                        "s",
                        7,
                        Timing.aged(Duration.ofMillis(250)),
                        Place.NOWHERE,
                        new Body.Log(null, null, "hello")));
        assertThat(observation.timing().happened(1_000)).isEqualTo(750);
    }

    @Test
    void aStateWithEmptyNamesSurvivesTheTrip() {
        ObjectState.Container container =
                new ObjectState.Container("", null, List.of(), Map.of(), List.of(), 3, null, null);
        ObjectState state = new ObjectState(
                "Pod",
                "",
                "Running",
                null,
                1,
                0,
                null,
                List.of(new ObjectState.Condition("", "", null, null, 0)),
                List.of(container));
        Observation observation = Observation.of("prod", "s", 0, Timing.at(Instant.EPOCH), Place.NOWHERE, state);

        assertThat(Json.read(Json.bytes(observation), Observation.class)).isEqualTo(observation);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "null",
                "[]",
                "{",
                "{\"schemaVersion\":2}",
                "{\"schemaVersion\":1,\"cluster\":\"a\",\"source\":\"s\",\"timing\":{}}"
            })
    void whatIsNoObservationIsRefused(String json) {
        assertThatThrownBy(() -> Json.read(json.getBytes(UTF_8), Observation.class))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageStartingWith("not a valid Observation");
    }

    @Test
    void hashesNeverChange() {
        // printf 'a\0\0' | sha256sum
        assertThat(Hashes.of("a", null)).isEqualTo("ea6fde9e840d240a4f5d");
    }

    @ParameterizedTest
    @CsvSource({
        "web-5d8f7b9c6d-x2x4k,web",
        "calico-node-x7p2m,calico-node",
        "orders-12,orders",
        "local-proxy,local-proxy"
    })
    void aPodsNameGivesItsWorkload(String pod, String workload) {
        assertThat(WorkloadNames.ofPod(pod)).isEqualTo(workload);
    }

    @ParameterizedTest
    @CsvSource({
        "cni.*,cni.bgp-down,true",
        "*.down,proxy.down,true",
        "a*b*c,abc,true",
        "ab*ba,aba,false",
        "cni,cni.x,false"
    })
    void wildcardsStandForAnyText(String glob, String name, boolean fits) {
        assertThat(Globs.fits(glob, name)).isEqualTo(fits);
    }

    @Test
    void durationsReadAsKubectlWritesThem() {
        assertThat(Durations.parse("3d18h")).contains(Duration.ofHours(90));
        assertThat(Durations.parse("5")).isEmpty();
        assertThat(Durations.format(Duration.ofSeconds(148))).isEqualTo("2m28s");
    }
}

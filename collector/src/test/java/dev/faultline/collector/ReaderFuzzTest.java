package dev.faultline.collector;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.faultline.collector.files.Input;
import dev.faultline.collector.files.InputException;
import dev.faultline.schemas.Json;
import dev.faultline.schemas.observation.Observation;
import java.util.List;

/** Runs the kept inputs, or fuzzes when JAZZER_FUZZ=1 is set. */
class ReaderFuzzTest {
    @FuzzTest(maxDuration = "2m")
    void anyFileGivesObservationsThatSurviveKafka(byte[] content) {
        List<Observation> observations;
        try {
            observations = Read.inputs(Input.of("input", content)).observations();
        } catch (InputException refusal) {
            assertThat(refusal).hasMessageStartingWith("input");
            return;
        }
        for (Observation observation : observations) {
            Observation back = Json.read(Json.bytes(observation), Observation.class);
            assertThat(back.timing()).isEqualTo(observation.timing());
            assertThat(back.body()).hasSameClassAs(observation.body());
        }
    }
}

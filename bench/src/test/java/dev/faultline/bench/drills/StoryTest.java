package dev.faultline.bench.drills;

import static org.assertj.core.api.Assertions.assertThat;

import dev.faultline.bench.traffic.Traffic;
import dev.faultline.schemas.incident.Status;
import java.util.List;
import org.junit.jupiter.api.Test;

class StoryTest {
    /** Each count is the fault's nodes, by two pods, by its seconds, by the lines of an attempt that prove it. */
    @Test
    void theOutcomesAreThoseThatWereInjected() {
        assertThat(Story.of(5, 1).outcomes())
                .containsExactlyInAnyOrder(
                        new Outcome("cni.unauthorized", Traffic.nodes(1_001, 3), Status.RESOLVED, 3 * 2 * 12 * 2),
                        new Outcome("cni.config-invalid", Traffic.nodes(1_011, 4), Status.OPEN, 3 * 2 * 12 + 1),
                        new Outcome("node.conntrack-full", Traffic.nodes(1_021, 3), Status.OPEN, 2 * 2 * 19 + 1),
                        new Outcome("cni.ip-exhausted", List.of(Story.TAILED), Status.RESOLVED, 2 * 19 * 2));
    }

    @Test
    void aSeedGivesTheSameStory() {
        assertThat(Story.of(1, 2)).isEqualTo(Story.of(1, 2)).isNotEqualTo(Story.of(2, 2));
    }
}

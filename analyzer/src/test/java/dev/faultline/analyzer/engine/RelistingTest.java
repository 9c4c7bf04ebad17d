package dev.faultline.analyzer.engine;

import static dev.faultline.analyzer.Simulation.NO_NETWORK;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.faultline.analyzer.Simulation;
import dev.faultline.schemas.incident.Incident;
import dev.faultline.schemas.incident.Status;
import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.Observation;
import dev.faultline.schemas.observation.Place;
import dev.faultline.schemas.observation.Timing;
import org.junit.jupiter.api.Test;

class RelistingTest {
    private final Simulation cluster = new Simulation();

    @Test
    void aListingThatOvertakesItsStatesClosesNothing() {
        cluster.node("worker-1", NO_NETWORK);
        cluster.pass(ofSeconds(90));
        cluster.send(
                Observation.of("prod", "api", 0, Timing.aged(ofSeconds(20)), Place.NOWHERE, new Body.Listing("Node")));
        cluster.pass(ofSeconds(2), ofSeconds(1));
        cluster.node("worker-1", NO_NETWORK);
        cluster.pass(ofSeconds(30));

        assertThat(cluster.revisions()).extracting(Incident::status).containsOnly(Status.OPEN);
    }
}

package dev.faultline.analyzer.engine;

import static dev.faultline.analyzer.Simulation.UNAUTHORIZED;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.faultline.analyzer.Simulation;
import dev.faultline.schemas.incident.Status;
import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.Place;
import java.util.List;
import org.junit.jupiter.api.Test;

class PodlessEvidenceTest {
    private static final String NODE = "worker-1";
    private static final String SANDBOX = "4f692a88".repeat(8);

    private final Simulation cluster = new Simulation();

    @Test
    void aFailureToCollectALongGonePodsSandboxEndsWithTheFailuresBesideIt() {
        cluster.log(
                NODE,
                "containerd",
                "level=info msg=\"RunPodSandbox for &PodSandboxMetadata{Name:old-0,Uid:069a7af9-49bc-4a11-b5e4-0123456789ab,"
                        + "Namespace:shop,Attempt:0,} returns sandbox id \\\"" + SANDBOX + "\\\"\"");
        cluster.pass(ofSeconds(5));
        cluster.tell(pod("old-0"), new Body.Change("deleted", "Pod", "old-0"));
        cluster.pass(ofSeconds(50));

        failToCollect();
        cluster.event(pod("web-0"), "Warning", "FailedCreatePodSandBox", UNAUTHORIZED);
        cluster.pass(ofSeconds(15));
        assertThat(cluster.only().status()).isEqualTo(Status.OPEN);

        cluster.pod(pod("web-0"), "Running", 1);
        cluster.pass(ofMinutes(1));
        assertThat(cluster.only().status()).isEqualTo(Status.RESOLVED);

        failToCollect();
        cluster.pass(ofSeconds(15));
        assertThat(cluster.only().status()).isEqualTo(Status.OPEN);
    }

    @Test
    void twoBriefFailuresDoNotMakeALongOne() {
        for (String name : List.of("web-0", "web-1")) {
            cluster.log(NODE, "kubelet", "Couldn't get configMap shop/settings: configmap \"settings\" not found");
            cluster.event(
                    pod(name),
                    "Warning",
                    "FailedMount",
                    "MountVolume.SetUp failed for volume \"settings\" : configmap \"settings\" not found");
            cluster.pass(ofSeconds(10));
            cluster.pod(pod(name), "Running", 1);
            cluster.pass(ofMinutes(4));
        }

        assertThat(cluster.revisions()).isEmpty();
    }

    private void failToCollect() {
        cluster.log(
                NODE,
                "containerd",
                "level=error msg=\"StopPodSandbox for \\\"" + SANDBOX
                        + "\\\" failed\" error=\"plugin type=\\\"calico\\\" "
                        + "failed (delete): error getting ClusterInformation: connection is unauthorized: Unauthorized\"");
    }

    private static Place pod(String name) {
        return new Place(NODE, "shop", null, name, null, null);
    }
}

package dev.faultline.analyzer.engine;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.faultline.analyzer.Simulation;
import dev.faultline.schemas.Json;
import dev.faultline.schemas.incident.Incident;
import dev.faultline.schemas.incident.Status;
import dev.faultline.schemas.incident.Step;
import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.ObjectState;
import dev.faultline.schemas.observation.ObjectState.Container;
import dev.faultline.schemas.observation.ObjectState.Run;
import dev.faultline.schemas.observation.Place;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Live pods that look well between their failures, and pods that only look unwell. */
class ChronicFaultTest {
    private static final Place POD = Place.ofPod("shop", "web-0").withNode("worker-1");
    private static final Run RUNNING = new Run("running", null, null, null, 0L, null);
    private static final Run BACKING_OFF = new Run("waiting", "CrashLoopBackOff", null, null);
    private static final int CRASHES = 7;

    private final Simulation cluster = new Simulation();
    private String probes = "\"readinessProbe\": {}";
    private Container.Role role;
    private int restarts;
    private Run previous;
    private List<ObjectState.Condition> conditions = List.of();

    @ParameterizedTest
    @ValueSource(ints = {15, 40, 120})
    void aSlowCrashLoopIsOneIncidentUntilARunOutlastsIt(int seconds) {
        probes = "\"livenessProbe\": {}";
        crashRepeatedly(ofSeconds(seconds), "Error", 1);

        assertOpenThroughout("workload.crash-loop");
        assertThat(cluster.only().summary()).contains("exit code 1");

        show("Running", RUNNING, true);
        cluster.pass(ofMinutes(10));
        assertThat(cluster.only().status()).isEqualTo(Status.RESOLVED);
    }

    @ParameterizedTest
    @ValueSource(ints = {20, 40, 120})
    void deletingASlowlyCrashingPodResolvesTheSameIncident(int seconds) {
        crashRepeatedly(ofSeconds(seconds), "Error", 1);
        Incident open = cluster.only();

        cluster.tell(POD, new Body.Change("deleted", "Pod", POD.pod()));
        cluster.pass(ofMinutes(2));

        assertThat(cluster.revisions()).extracting(Incident::id).containsOnly(open.id());
        assertThat(cluster.only().status()).isEqualTo(Status.RESOLVED);
        assertThat(cluster.only().firstSeen()).isEqualTo(open.firstSeen());
    }

    @Test
    void theCommandsNameTheCrashingContainerWhileOnlyItsPodsStatusFails() {
        crashRepeatedly(ofSeconds(20), "Error", 1);
        show("CrashLoopBackOff", RUNNING, true);
        cluster.pass(ofMinutes(2));

        assertThat(cluster.only().remediation())
                .extracting(Step::command)
                .contains("kubectl -n shop logs web-0 -c app --previous --tail=50");
    }

    @Test
    void aSidecarThatPassesItsMemoryLimitIsOneIncident() {
        role = Container.Role.SIDECAR;
        crashRepeatedly(ofSeconds(30), "OOMKilled", 137);

        assertOpenThroughout("workload.oom-killed");
    }

    @Test
    void aLivenessProbeThatKillsAReadyPodIsOneIncident() {
        for (int kill = 1; kill <= CRASHES; kill++) {
            show("Running", RUNNING, true);
            cluster.pass(ofSeconds(20));
            cluster.repeat(ofSeconds(30), () -> probeFails("Liveness"));
            cluster.event(POD, "Normal", "Killing", "Container app failed liveness probe, will be restarted");
            cluster.pass(ofSeconds(5));
            ended(ofSeconds(55), "Completed", 0);
        }

        assertOpenThroughout("workload.probe-failing");
        assertThat(cluster.only().reason()).isEqualTo("unhealthy");
    }

    @Test
    void restartsKeepALivenessIncidentOpenOnceTheKubeletDropsItsEvents() {
        probes = "\"livenessProbe\": {}";
        for (int kill = 0; kill < CRASHES; kill++) {
            show("Running", RUNNING, true);
            cluster.repeat(ofSeconds(30), kill < 3 ? () -> probeFails("Liveness") : () -> {});
            ended(ofSeconds(30), "Completed", 0);
            show("CrashLoopBackOff", BACKING_OFF, false);
            cluster.pass(ofSeconds(Math.min(300, 10 << kill)));
        }
        assertOpenThroughout("workload.probe-failing");

        show("Running", RUNNING, true);
        cluster.pass(ofMinutes(10));
        assertThat(cluster.only().status()).isEqualTo(Status.RESOLVED);
    }

    @Test
    void aPodThatStaysUnreadyIsFoundAfterItsEventsHaveStopped() {
        show("Running", RUNNING, false);
        cluster.repeat(ofSeconds(30), () -> probeFails("Readiness"));
        cluster.pass(ofMinutes(30));

        assertOpenThroughout("workload.probe-failing");
        assertThat(cluster.only().reason()).isEqualTo("unhealthy");
    }

    @ParameterizedTest
    @CsvSource({"False,0", "False,1", "True,3600000"})
    void aMomentOfUnreadinessAfterAKubeletsRestartIsNoFault(String status, long lasted) {
        Run old = new Run("running", null, null, null, 3_600_000L, null);
        conditions = List.of(new ObjectState.Condition("ContainersReady", status, null, null, lasted));
        show("Running", old, false);
        cluster.pass(ofSeconds(15));
        conditions = List.of();
        show("Running", old, true);
        cluster.pass(ofMinutes(10));

        assertThat(cluster.revisions()).isEmpty();
    }

    @Test
    void aSlowStartBeforeAndAfterARebootIsNoFault() {
        probes += ", \"startupProbe\": {}";
        for (int start = 0; start < 2; start++) {
            show("Running", RUNNING, false);
            cluster.repeat(ofSeconds(40), () -> {
                probeFails("Startup");
                probeFails("Readiness");
            });
            show("Running", RUNNING, true);
            cluster.pass(ofMinutes(3));
            ended(ofSeconds(220), "Unknown", 255);
        }

        assertThat(cluster.revisions()).extracting(Incident::cause).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aCrashLoopSaysWhenApplicationsLogsAreOff(boolean off) {
        cluster.tell(Place.NOWHERE, new Body.Traits("collector", Map.of("applicationLogs", off ? "off" : "on")));
        crashRepeatedly(ofSeconds(5), "Error", 1);

        assertThat(cluster.only().remediation())
                .extracting(Step::text)
                .filteredOn(text -> text.contains("applicationLogs"))
                .hasSize(off ? 1 : 0);
    }

    /** As the kubelet does it: the first restart is at once, and then the wait doubles from ten seconds. */
    private void crashRepeatedly(Duration run, String reason, int exitCode) {
        for (int crash = 0; crash < CRASHES; crash++) {
            show("Running", RUNNING, true);
            cluster.pass(run);
            show(reason, new Run("terminated", reason, exitCode, null, 0L, run.toMillis()), false);
            cluster.pass(ofSeconds(5));
            previous = new Run("terminated", reason, exitCode, null, 0L, run.toMillis());
            if (crash > 0) {
                show("CrashLoopBackOff", BACKING_OFF, false);
                cluster.pass(ofSeconds(Math.min(300, 5 << crash)));
            }
            restarts++;
        }
    }

    private void ended(Duration run, String reason, int exitCode) {
        previous = new Run("terminated", reason, exitCode, null, 0L, run.toMillis());
        restarts++;
    }

    private void probeFails(String probe) {
        cluster.event(POD, "Warning", "Unhealthy", probe + " probe failed: HTTP probe failed with statuscode: 503");
    }

    private void show(String status, Run current, boolean ready) {
        String spec = "{\"spec\": {\"containers\": [{\"name\": \"app\", " + probes + "}]}}";
        Container container =
                new Container("app", "shop", List.of(), Map.of(), List.of(), restarts, current, previous, role, ready);
        cluster.tell(
                POD,
                new ObjectState(
                        "Pod",
                        POD.pod(),
                        status,
                        null,
                        1,
                        ready ? 1 : 0,
                        null,
                        conditions,
                        List.of(container),
                        null,
                        List.of(),
                        Json.read(spec.getBytes(StandardCharsets.UTF_8), JsonNode.class)));
    }

    private void assertOpenThroughout(String cause) {
        assertThat(cluster.only().cause()).isEqualTo(cause);
        assertThat(cluster.revisions()).extracting(Incident::status).containsOnly(Status.OPEN);
    }
}

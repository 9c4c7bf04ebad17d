package dev.faultline.analyzer.engine;

import static dev.faultline.analyzer.Simulation.NO_NETWORK;
import static dev.faultline.analyzer.Simulation.UNAUTHORIZED;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.faultline.analyzer.Simulation;
import dev.faultline.schemas.Json;
import dev.faultline.schemas.incident.Closure;
import dev.faultline.schemas.incident.Incident;
import dev.faultline.schemas.incident.Status;
import dev.faultline.schemas.incident.Symptom;
import dev.faultline.schemas.incident.Workload;
import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.Observation;
import dev.faultline.schemas.observation.Place;
import dev.faultline.schemas.observation.Timing;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TimelineTest {
    private static final String BAD_CONFLIST =
            "level=error msg=\"failed to reload cni configuration after receiving fs change event\" error=\"cni config load failed: "
                    + "failed to load CNI config list file /etc/cni/net.d/10-calico.conflist: error parsing configuration list: no 'plugins' key\"";

    private final Simulation cluster = new Simulation();

    @Test
    void fiveHundredPodsOnFiftyNodesMakeOneIncident() {
        cluster.tell(Place.NOWHERE, new Body.Change("deleted", "ServiceAccount", "calico-node"));
        cluster.repeat(
                ofSeconds(30),
                () -> IntStream.range(0, 500).forEach(number -> fail(pod("worker-" + number % 50, number))));
        cluster.pass(ofSeconds(70));

        Incident incident = cluster.only();
        assertThat(incident)
                .extracting(Incident::cause, Incident::nodesTotal, Incident::count, Incident::evidenceTotal)
                .containsExactly("cni.unauthorized", 50, 1500L, 500);
        assertThat(incident.workloads()).containsExactly(new Workload("shop", "web", 500));
        assertThat(incident.trigger().evidence().text()).isEqualTo("ServiceAccount calico-node deleted");
        assertThat(Json.bytes(incident).length).isLessThan(100_000);
        assertThat(cluster.revisions()).hasSizeLessThan(4);
    }

    @Test
    void aCauseThatComesLateSupersedesItsSymptom() {
        cluster.node("worker-1", NO_NETWORK);
        cluster.pass(ofMinutes(1));
        assertThat(cluster.only().cause()).isEqualTo("cni.config-missing");

        cluster.log("worker-1", "containerd", BAD_CONFLIST);
        cluster.pass(ofMinutes(1));

        assertThat(cluster.incidents())
                .extracting(Incident::cause, Incident::status)
                .containsExactly(
                        tuple("cni.config-missing", Status.SUPERSEDED), tuple("cni.config-invalid", Status.OPEN));
        assertThat(cluster.incidents().get(0).supersededBy())
                .isEqualTo(cluster.incidents().get(1).id());
    }

    @Test
    void aCauseThatComesSoonAfterItsSymptomIsTheOnlyIncident() {
        cluster.node("worker-1", NO_NETWORK);
        cluster.pass(ofSeconds(10));
        cluster.log("worker-1", "containerd", BAD_CONFLIST);
        cluster.pass(ofMinutes(2));

        assertThat(cluster.only().symptoms()).extracting(Symptom::id).contains("cni.config-missing");
    }

    @Test
    void aRecoveredCauseDoesNotHideTheNextFault() {
        cluster.log("worker-1", "containerd", BAD_CONFLIST);
        cluster.node("worker-1", NO_NETWORK);
        cluster.pass(ofMinutes(1));
        cluster.node("worker-1", null);
        cluster.event(Place.ofNode("worker-1"), "Normal", "NodeReady", "Node worker-1 status is now: NodeReady");
        cluster.pass(ofMinutes(1));

        cluster.node("worker-1", NO_NETWORK);
        cluster.pass(ofMinutes(1));

        assertThat(cluster.incidents())
                .extracting(Incident::cause, Incident::status)
                .containsExactly(
                        tuple("cni.config-invalid", Status.RESOLVED), tuple("cni.config-missing", Status.OPEN));
    }

    @Test
    void aRunningPodsComplaintAboutItsNodeEndsWhenTheNodeRecovers() {
        cluster.node("worker-1", NO_NETWORK);
        cluster.repeat(ofMinutes(1), () -> cluster.event(pod("worker-1", 0), "Warning", "NetworkNotReady", NO_NETWORK));
        cluster.node("worker-1", null);
        cluster.pass(ofMinutes(1));

        assertThat(cluster.only().status()).isEqualTo(Status.RESOLVED);
    }

    @Test
    void twoFaultsAtOnceStayApart() {
        fail(pod("worker-1", 0));
        cluster.pod(Place.ofPod("billing", "ledger-0").withNode("worker-1"), "CrashLoopBackOff", 0);
        cluster.node("worker-2", NO_NETWORK);
        cluster.pass(ofMinutes(2));

        assertThat(cluster.incidents())
                .extracting(Incident::cause, Incident::nodes)
                .containsExactlyInAnyOrder(
                        tuple("cni.unauthorized", List.of("worker-1")),
                        tuple("workload.crash-loop", List.of("worker-1")),
                        tuple("cni.config-missing", List.of("worker-2")));
    }

    @Test
    void aFlapReopensTheIncidentAndALaterRecurrenceIsNew() {
        for (int calm : List.of(3, 30, 1)) {
            cluster.node("worker-1", NO_NETWORK);
            cluster.pass(ofMinutes(1));
            cluster.node("worker-1", null);
            cluster.pass(ofMinutes(calm));
        }

        String first = cluster.incidents().get(0).id();
        assertThat(cluster.incidents()).hasSize(2);
        assertThat(cluster.revisions())
                .filteredOn(revision -> revision.id().equals(first))
                .extracting(Incident::status)
                .containsExactly(Status.OPEN, Status.RESOLVED, Status.OPEN, Status.RESOLVED);
    }

    @Test
    void aNodeThatRecoversEarlyLeavesTheIncidentOpenForTheOthers() {
        cluster.node("worker-1", NO_NETWORK);
        cluster.node("worker-2", NO_NETWORK);
        cluster.pass(ofMinutes(1));
        cluster.node("worker-1", null);
        cluster.pass(ofMinutes(1));
        assertThat(cluster.only())
                .extracting(Incident::status, Incident::recoveredNodes)
                .containsExactly(Status.OPEN, List.of("worker-1"));

        cluster.tell(Place.ofNode("worker-2"), new Body.Change("deleted", "Node", "worker-2"));
        cluster.pass(ofMinutes(1));

        assertThat(cluster.only().closure().reason()).isEqualTo(Closure.Reason.GONE);
    }

    @Test
    void aNodeThatFailsMuchLaterIsNews() {
        cluster.node("worker-1", NO_NETWORK);
        cluster.pass(ofMinutes(20));
        cluster.node("worker-2", NO_NETWORK);
        cluster.pass(ofMinutes(1));

        assertThat(cluster.incidents())
                .extracting(Incident::nodes)
                .containsExactly(List.of("worker-1"), List.of("worker-2"));
    }

    @Test
    void aLostSourceClosesNothingAndIsItselfAnIncident() {
        cluster.listen("worker-1", true);
        cluster.log("worker-1", "kernel", "nf_conntrack: table full, dropping packet");
        cluster.pass(ofMinutes(1));
        cluster.listen("worker-1", false);
        cluster.pass(ofMinutes(90), ofSeconds(15));
        assertThat(cluster.incidents())
                .extracting(Incident::cause, Incident::status)
                .containsExactly(
                        tuple("node.conntrack-full", Status.OPEN), tuple("monitor.source-silent", Status.OPEN));

        cluster.listen("worker-1", true);
        cluster.pass(ofMinutes(17));

        assertThat(cluster.incidents())
                .extracting(incident -> incident.closure().reason())
                .containsExactly(Closure.Reason.QUIET, Closure.Reason.RECOVERED);
    }

    @Test
    void aDeletedNodeIsNoLostSource() {
        cluster.listen("worker-1", true);
        cluster.pass(ofMinutes(5));
        cluster.listen("worker-1", false);
        cluster.pass(ofMinutes(1));
        cluster.tell(Place.ofNode("worker-1"), new Body.Change("deleted", "Node", "worker-1"));
        cluster.pass(ofMinutes(100), ofSeconds(15));

        assertThat(cluster.incidents()).isEmpty();
    }

    @Test
    void anOutageOfKafkaLosesNoSource() {
        cluster.listen("worker-1", true);
        cluster.pass(ofMinutes(5));
        cluster.listen("worker-1", false);
        cluster.pass(ofMinutes(30), ofMinutes(30));
        cluster.pass(ofSeconds(40));
        cluster.listen("worker-1", true);
        cluster.pass(ofMinutes(5));

        assertThat(cluster.incidents()).isEmpty();
    }

    @Test
    void aClockAnHourAheadChangesNothing() {
        Instant onset = cluster.now();
        cluster.repeat(
                ofSeconds(60),
                () -> cluster.log("worker-1", "kubelet", "E0310 10:00:00.000000 812 kubelet.go:2902] " + NO_NETWORK));
        cluster.send(Observation.of(
                "prod",
                "files",
                0,
                Timing.at(onset.plusSeconds(3600)),
                Place.ofNode("worker-2"),
                new Body.Log("kubelet", null, NO_NETWORK)));
        assertThat(cluster.only().firstSeen()).isEqualTo(onset);

        cluster.node("worker-1", null);
        cluster.pass(ofSeconds(30));

        assertThat(cluster.only().status()).isEqualTo(Status.RESOLVED);
    }

    @Test
    void aHealthyDayOfBootsDrainsAndRollOutsIsSilentAndLeavesNoState() {
        for (int hour = 0; hour < 24; hour++) {
            String node = "worker-" + hour;
            cluster.tell(Place.ofNode(node), new Body.Change("joined", "Node", node));
            cluster.node(node, NO_NETWORK);
            cluster.repeat(
                    ofSeconds(150),
                    () -> cluster.log(node, "kubelet", "E0310 09:00:00.000000 812 kubelet.go:2902] " + NO_NETWORK));
            cluster.node(node, null);
            rollOut(pod(node, hour));
            cluster.pass(ofMinutes(52), ofSeconds(15));
            cluster.pod(pod(node, hour), "Terminating", 1);
            cluster.pass(ofSeconds(30));
            cluster.tell(pod(node, hour), new Body.Change("deleted", "Pod", "web-" + hour));
            cluster.node(node, "Kubelet stopped posting node status.");
            cluster.pass(ofSeconds(60));
            cluster.tell(Place.ofNode(node), new Body.Change("deleted", "Node", node));
        }
        cluster.pass(Duration.ofHours(7), ofMinutes(1));

        assertThat(cluster.revisions()).isEmpty();
        assertThat(cluster.storedEntries()).isLessThan(10);
    }

    @Test
    void aRestartAddsNoIncidentAndChangesNoId() {
        Simulation undisturbed = new Simulation();
        for (Simulation each : List.of(cluster, undisturbed)) {
            each.repeat(ofMinutes(2), () -> {
                each.event(pod("worker-1", 0), "Warning", "FailedCreatePodSandBox", UNAUTHORIZED);
                cluster.restart();
            });
            each.pod(pod("worker-1", 0), "Running", 1);
            each.pass(ofMinutes(1));
        }

        assertThat(cluster.revisions()).hasSizeGreaterThan(1).isEqualTo(undisturbed.revisions());
    }

    @Test
    void whatWasDeletedWhileTheCollectorWasDownIsGone() {
        cluster.pod(pod("worker-1", 0), "CrashLoopBackOff", 0);
        cluster.pass(ofMinutes(2));
        cluster.tell(Place.NOWHERE, new Body.Listing("Pod"));
        cluster.pass(ofSeconds(30));

        assertThat(cluster.only().closure().reason()).isEqualTo(Closure.Reason.GONE);
    }

    @Test
    void aPersonCanCloseAnIncidentUntilNewEvidenceComes() {
        fail(pod("worker-1", 0));
        cluster.pass(ofSeconds(30));
        cluster.tell(Place.NOWHERE, new Body.Resolution(cluster.only().id(), "token renewed"));
        cluster.pass(ofSeconds(30));
        assertThat(cluster.only().closure())
                .extracting(Closure::reason, Closure::note)
                .containsExactly(Closure.Reason.MANUAL, "token renewed");

        fail(pod("worker-1", 0));
        cluster.pass(ofSeconds(10));

        assertThat(cluster.only().status()).isEqualTo(Status.OPEN);
    }

    @Test
    void aStateThatWasClosedByHandStaysClosedWhenItIsSentAgain() {
        cluster.pod(pod("worker-1", 0), "CrashLoopBackOff", 0);
        cluster.pass(ofMinutes(2));
        cluster.tell(Place.NOWHERE, new Body.Resolution(cluster.only().id(), "known"));
        cluster.pass(ofMinutes(120), ofMinutes(1));
        cluster.pod(pod("worker-1", 0), "CrashLoopBackOff", 0);
        cluster.pass(ofMinutes(2));

        assertThat(cluster.only().status()).isEqualTo(Status.RESOLVED);
    }

    @Test
    void closingASilentSourceByHandReopensNothing() {
        cluster.listen("worker-1", true);
        cluster.log("worker-1", "kernel", "nf_conntrack: table full, dropping packet");
        cluster.pass(ofMinutes(17), ofSeconds(15));
        cluster.listen("worker-1", false);
        cluster.pass(ofMinutes(5));
        cluster.tell(
                Place.NOWHERE, new Body.Resolution(cluster.incidents().get(1).id(), "removed"));
        cluster.pass(ofMinutes(5));

        assertThat(cluster.incidents()).extracting(Incident::status).containsExactly(Status.RESOLVED, Status.RESOLVED);
    }

    @Test
    void aSustainedFloodOfOneUnknownErrorIsAnIncidentAndAShortOneIsNot() {
        AtomicInteger account = new AtomicInteger();
        Consumer<String> flood = node -> IntStream.range(0, 30)
                .forEach(line -> cluster.log(
                        node,
                        "kubelet",
                        "E0310 09:00:00.000000 7 ledger.go:12] \"Cannot balance the books\" account="
                                + account.incrementAndGet()));
        cluster.repeat(ofSeconds(90), () -> flood.accept("worker-2"));
        cluster.repeat(ofMinutes(3), () -> flood.accept("worker-1"));

        assertThat(cluster.only())
                .extracting(Incident::cause, Incident::nodes)
                .containsExactly("unknown.burst", List.of("worker-1"));
        assertThat(cluster.only().details()).containsEntry("template", "Cannot balance the books *");
    }

    @Test
    void anIncidentCarriesLabelsAndSaysHowTheNodeDiffersFromItsPeers() {
        Stream.of("worker-2", "worker-3")
                .forEach(node -> cluster.tell(
                        Place.ofNode(node),
                        new Body.Traits("cni", Map.of("10-calico.conflist", "calico; sha256 " + node.charAt(7)))));
        cluster.tell(Place.ofNode("worker-1"), new Body.Traits("cni", Map.of()));
        cluster.tell(Place.ofNode("worker-1"), new Body.Traits("labels", Map.of("team", "platform")));
        cluster.node("worker-1", NO_NETWORK);
        cluster.pass(ofMinutes(1));

        assertThat(cluster.only().labels()).containsExactly(Map.entry("team", List.of("platform")));
        assertThat(cluster.only().details())
                .containsEntry(
                        "peers", "worker-1 has no CNI config, while 2 other nodes have 10-calico.conflist (calico)");
    }

    private void rollOut(Place pod) {
        cluster.pod(pod, "Pending", 0);
        cluster.event(pod, "Warning", "FailedScheduling", "0/3 nodes are available: 3 Insufficient cpu.");
        cluster.pass(ofSeconds(40));
        cluster.event(
                pod,
                "Warning",
                "FailedMount",
                "MountVolume.SetUp failed for volume \"config\" : configmap \"web\" not found");
        cluster.pass(ofSeconds(5));
        cluster.event(pod, "Normal", "Started", "Started container web");
        cluster.pod(pod, "Running", 0);
        cluster.repeat(
                ofSeconds(40),
                () -> cluster.event(
                        pod, "Warning", "Unhealthy", "Readiness probe failed: HTTP probe failed with statuscode: 503"));
        cluster.pod(pod, "Running", 1);
    }

    private void fail(Place pod) {
        cluster.event(pod, "Warning", "FailedCreatePodSandBox", UNAUTHORIZED);
    }

    private static Place pod(String node, int number) {
        return Place.ofPod("shop", "web-" + number).withNode(node);
    }
}

package dev.faultline.collector.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.faultline.collector.Read;
import dev.faultline.schemas.Json;
import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.ObjectState;
import dev.faultline.schemas.observation.Observation;
import dev.faultline.schemas.observation.Place;
import dev.faultline.schemas.observation.Timing;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KubectlFormatsTest {
    private static final String CORE_EVENT = """
            {"kind": "Event", "metadata": {"name": "web-0.1", "namespace": "shop"},
             "involvedObject": {"kind": "Pod", "name": "web-0", "namespace": "shop"}, "type": "Warning",
             "reason": "BackOff", "message": "it keeps failing", "count": 4, "source": {"component": "kubelet", "host": "worker-1"},
             "firstTimestamp": "2026-06-01T11:50:00Z", "lastTimestamp": "2026-06-01T11:58:00Z"}""";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "shop   2m (x4 over 10m)   Warning   BackOff   Pod/web-0   it keeps failing",
                "shop 2m (x4 over 10m) Warning BackOff pod/web-0 it keeps failing",
                "shop   2m   Warning   BackOff   pod/web-0   spec.containers{app}   kubelet, worker-1   it keeps failing   10m   4   web-0.17a2b3c4d5e6f7a8",
                "shop   2m   10m   4   web-0.17a2b3c4d5e6f7a8   Pod   spec.containers{app}   Warning   BackOff   kubelet, worker-1   it keeps failing",
                "Name: web-0\nNamespace: shop\nEvents:\n  Type Reason Age From Message\n  ---- ------\n  Warning  BackOff  2m (x4 over 10m)  kubelet  it keeps failing",
                "$ kubectl describe po web-0 -n shop\n  10m\t2m\t4\t{kubelet worker-1}\t\tWarning\tBackOff\tit keeps failing"
            })
    void everyEventLayoutGivesTheSameEvent(String text) {
        Observation observation = Read.text(text).observations().stream()
                .filter(seen -> seen.body() instanceof Body.Event)
                .findFirst()
                .orElseThrow();

        assertThat((Body.Event) observation.body())
                .extracting(Body.Event::reason, Body.Event::message, Body.Event::count)
                .containsExactly("BackOff", "it keeps failing", 4L);
        assertThat(observation.place()).extracting(Place::namespace, Place::pod).containsExactly("shop", "web-0");
        assertThat(observation.timing())
                .isEqualTo(Timing.at(Read.NOW.minusSeconds(120)).lasting(Duration.ofMinutes(8)));
    }

    @Test
    void bothEventApisAgreeInJsonAndYaml() {
        Read yaml = Read.text("""
                apiVersion: v1
                items:
                - apiVersion: events.k8s.io/v1
                  eventTime: "2026-06-01T11:50:00.000000Z"
                  kind: Event
                  metadata: {name: web-0.1, namespace: shop}
                  note: it keeps
                    failing
                  reason: BackOff
                  regarding: {kind: Pod, name: web-0, namespace: shop}
                  reportingController: kubelet
                  reportingInstance: worker-1
                  series: {count: 4, lastObservedTime: "2026-06-01T11:58:00.000000Z"}
                  type: Warning
                kind: List
                """);

        assertThat(yaml.content()).isEqualTo(Read.text(CORE_EVENT).content());
        assertThat(yaml.only().place().node()).isEqualTo("worker-1");
    }

    @Test
    void aDamagedListLosesOnlyTheDamagedItemsStructure() {
        Read read = Read.text("{\n\"items\": [\n" + CORE_EVENT + ",\n{\n\"message\": \"still read\", oops\n},\n"
                + CORE_EVENT + ",\n{\"kind\": \"Ev\nMar 10 09:14:07 a kubelet[1]: after");

        assertThat(read.bodies(Body.Event.class)).hasSize(2);
        assertThat(read.messages()).contains("after").anyMatch(message -> message.contains("still read"));
        assertThat(read.summary().problems())
                .singleElement()
                .asString()
                .startsWith("input:1: a JSON or YAML document is cut off");
    }

    @Test
    void tablesNeedNoHeader() {
        Read read = Read.text("""
                kube-system calico-node-x7p2m 0/1 CrashLoopBackOff 6 (48s ago) 7m 10.0.1.9 worker-9
                canal 3 3 2 3 2 <none> 94d
                worker-9 NotReady <none> 7m v1.31.4
                """);

        assertThat(read.bodies(ObjectState.class))
                .extracting(ObjectState::objectKind, ObjectState::status, ObjectState::ready, ObjectState::desired)
                .containsExactly(
                        tuple("Pod", "CrashLoopBackOff", 0, 1),
                        tuple("DaemonSet", null, 2, 3),
                        tuple("Node", "NotReady", null, null));
        assertThat(read.observations().get(0).place())
                .isEqualTo(Place.ofPod("kube-system", "calico-node-x7p2m").withNode("worker-9"));
    }

    @Test
    void aDescribedPodGivesItsStateAndKeepsItsEnvironmentToItself() {
        Observation pod = Read.text("""
                Name:           web-5d8f7b9c6d-x2x4k
                Namespace:      shop
                Node:           worker-1/10.0.0.1
                Status:         Running
                Containers:
                  app:
                    State:          Waiting
                      Reason:       CrashLoopBackOff
                    Last State:     Terminated
                      Reason:       OOMKilled
                      Exit Code:    137
                    Ready:          False
                    Restart Count:  5
                    Environment:
                      DATABASE:  hunter2
                """).only();

        ObjectState state = (ObjectState) pod.body();
        assertThat(pod.place())
                .isEqualTo(Place.ofPod("shop", "web-5d8f7b9c6d-x2x4k").withNode("worker-1"));
        assertThat(state.status()).isEqualTo("CrashLoopBackOff");
        assertThat(state.containers().get(0).previous())
                .isEqualTo(new ObjectState.Run("terminated", "OOMKilled", 137, null));
        assertThat(Json.text(pod)).doesNotContain("hunter2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "apiVersion: v1\ndata:\n  anything: aHVudGVyMg==\nkind: Secret\n",
                "apiVersion: v1\ndata:\n  anything: aHVudGVyMg==\n",
                "{\n  \"data\": {\n    \"anything\": \"aHVudGVyMg==\"\n  },\n  \"kind\": \"Sec"
            })
    void aSecretsDataIsNeverReadEvenIfItIsCutOff(String text) {
        assertThat(Json.text(Read.text(text).observations())).doesNotContain("aHVudGVyMg");
    }
}

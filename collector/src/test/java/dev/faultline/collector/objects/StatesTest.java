package dev.faultline.collector.objects;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.faultline.collector.Trees;
import dev.faultline.schemas.Json;
import dev.faultline.schemas.observation.ObjectRef;
import dev.faultline.schemas.observation.ObjectState;
import dev.faultline.schemas.observation.Place;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class StatesTest {
    private static final Instant NOW = Instant.parse("2026-03-01T12:00:00Z");

    private static final String POD = """
            kind: Pod
            metadata:
              name: web-7d4b9c8f6d-x2x4z
              namespace: shop
              uid: u1
              labels: {app: web, pod-template-hash: 7d4b9c8f6d}
              annotations: {note: hidden-annotation}
              ownerReferences: [{kind: ReplicaSet, name: web-7d4b9c8f6d, uid: r1, controller: true}]
            spec:
              nodeName: n1
              tolerations:
              - {key: node.kubernetes.io/not-ready, effect: NoExecute, tolerationSeconds: 300}
              - {key: gpu, operator: Exists}
              initContainers:
              - {name: migrate, image: busybox}
              - {name: proxy, image: 'registry.example:5000/mesh/proxy:1', restartPolicy: Always}
              containers:
              - name: web
                image: team/web:2
                command: [serve, hidden-argument]
                env:
                - {name: KEY, value: hidden-value}
                - {name: DB, valueFrom: {secretKeyRef: {name: db, key: url}}}
                ports: [{containerPort: 8080}]
                livenessProbe: {exec: {command: [hidden-command]}}
                readinessProbe:
                  httpGet: {path: '/ready?token=hidden-query', port: 8081, httpHeaders: [{name: A, value: hidden-header}]}
              volumes:
              - {name: data, persistentVolumeClaim: {claimName: data}}
              - {name: vault, csi: {driver: vault, volumeAttributes: {token: hidden-attribute}}}
              - {name: kube-api-access-abcde, projected: {sources: [{configMap: {name: kube-root-ca.crt}}]}}
            status:
              phase: Running
              initContainerStatuses:
              - {name: migrate, ready: true, state: {terminated: {exitCode: 0, reason: Completed}}}
              - {name: proxy, ready: false, state: {running: {startedAt: '2026-03-01T11:59:00Z'}}}
              containerStatuses:
              - name: web
                ready: true
                lastState: {terminated: {exitCode: 1, startedAt: '2026-03-01T11:50:00Z', finishedAt: '2026-03-01T11:50:07Z'}}
            """;

    @Test
    void aPodKeepsWhatRulesCompareAndNothingThatCouldBeSecret() {
        ObjectState state = read(POD).state();
        JsonNode fields = requireNonNull(state.fields());

        assertThat(Json.text(state)).doesNotContain("hidden").doesNotContain("kube-api-access");
        assertThat(fields.at("/spec/containers/0/readinessProbe/httpGet"))
                .hasToString("{\"path\":\"/ready\",\"port\":8081}");
        assertThat(fields.at("/spec/containers/0/livenessProbe")).hasToString("{\"exec\":{}}");
        assertThat(fields.at("/spec/tolerations")).hasToString("[{\"key\":\"gpu\",\"operator\":\"Exists\"}]");
        assertThat(relations(state))
                .containsExactly(
                        "OWNED_BY ReplicaSet shop/web-7d4b9c8f6d",
                        "RUNS_ON Node n1",
                        "MOUNTS PersistentVolumeClaim shop/data",
                        "PULLS_FROM Registry docker.io",
                        "PULLS_FROM Registry registry.example:5000",
                        "MOUNTS Secret shop/db");
    }

    @Test
    void aSidecarCountsTowardsReadinessAndAnInitContainerDoesNot() {
        ObjectState state = read(POD).state();

        assertThat(state.ready() + "/" + state.desired()).isEqualTo("1/2");
        assertThat(state.containers())
                .extracting(ObjectState.Container::role)
                .containsExactly(ObjectState.Container.Role.INIT, ObjectState.Container.Role.SIDECAR, null);
        assertThat(state.containers().get(1).current())
                .isEqualTo(new ObjectState.Run("running", null, null, null, 60_000L, null));
        assertThat(state.containers().get(2).previous())
                .isEqualTo(new ObjectState.Run("terminated", null, 1, null, 593_000L, 7_000L));
    }

    @ParameterizedTest
    @CsvSource({
        "backup-29538720-abcde, Job, backup-29538720, backup",
        "migrate-1a2b3c4d-abcde, Job, migrate-1a2b3c4d, migrate-1a2b3c4d",
        "kube-scheduler-cp-1, Node, cp-1, kube-scheduler",
        "db-0, StatefulSet, db, db"
    })
    void aPodsWorkloadIsItsTopOwner(String pod, String kind, String owner, String workload) {
        States states = read("{kind: Pod, metadata: {name: %s, ownerReferences: [{kind: %s, name: %s}]}}"
                .formatted(pod, kind, owner));

        assertThat(states.place().workload()).isEqualTo(workload);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            PersistentVolumeClaim | spec: {storageClassName: fast} | BOUND_TO StorageClass fast
            PersistentVolume | spec: {claimRef: {namespace: b, name: c}} | BOUND_TO PersistentVolumeClaim b/c
            HorizontalPodAutoscaler | spec: {scaleTargetRef: {kind: Deployment, name: w}} | SCALES Deployment a/w
            APIService | spec: {service: {namespace: b, name: m}} | CALLS Service b/m
            ValidatingWebhookConfiguration | webhooks: [{clientConfig: {service: {namespace: b, name: h}}}] | CALLS Service b/h
            Ingress | spec: {rules: [{http: {paths: [{backend: {service: {name: w}}}]}}]} | CALLS Service a/w
            Endpoints | subsets: [] | OWNED_BY Service a/x
            CronJob | spec: {jobTemplate: {spec: {template: {spec: {volumes: [{configMap: {name: c}}]}}}}} | MOUNTS ConfigMap a/c
            """)
    void eachKindStatesItsRelations(String kind, String rest, String relation) {
        assertThat(relations(read("{kind: %s, metadata: {namespace: a, name: x}, %s}".formatted(kind, rest))
                        .state()))
                .containsExactly(relation);
    }

    @Test
    void aSliceCountsItsAddressesUnderItsServicesName() {
        States slice = read("""
                kind: EndpointSlice
                metadata: {namespace: a, name: web-x2x4z, labels: {kubernetes.io/service-name: web}}
                endpoints: [{conditions: {ready: false}}, {conditions: {}}]
                """);

        assertThat(slice.place()).isEqualTo(Place.ofWorkload("a", "web"));
        assertThat(slice.state().ready() + "/" + slice.state().desired()).isEqualTo("1/2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {observedGeneration: 2, replicas: 1} | true
            {} | true
            {observedGeneration: 3} | false
            {replicas: 2} | false
            """)
    void aWorkloadSaysWhenItsControllerIsBehind(String status, boolean behind) {
        ObjectState state = read("{kind: Deployment, metadata: {name: w, generation: 3}, status: " + status + "}")
                .state();

        assertThat(state.conditions().stream().anyMatch(each -> each.type().equals("GenerationObserved")))
                .isEqualTo(behind);
    }

    @Test
    void aLeaseIsStaleAfterThreeOfItsDurations() {
        String lease = "{kind: Lease, metadata: {name: l}, spec: {leaseDurationSeconds: 15, renewTime: '%s'}}";
        States stale = read(lease.formatted(NOW.minusSeconds(46)));

        assertThat(read(lease.formatted(NOW.minusSeconds(44))).state().status()).isEqualTo("Held");
        assertThat(stale.state().status()).isEqualTo("Stale");
        assertThat(stale.lasted()).isEqualTo(Duration.ofSeconds(46));
    }

    @Test
    void anUnknownKindGivesItsConditionsAndNoneOfItsSpec() {
        ObjectState state = read("""
                        {kind: Certificate, metadata: {name: c}, spec: {password: hidden},
                         status: {conditions: [{type: Ready, status: 'False', reason: Expired}]}}
                        """).state();

        assertThat(Json.text(state)).contains("Expired").doesNotContain("hidden");
    }

    @Test
    void aStaticPodsEventNamesItsMirrorAndNotTheManifestsHash() {
        Events event = new Events(Trees.yaml("""
                        involvedObject: {kind: Pod, namespace: kube-system, name: etcd-cp-1, uid: 0f3c2a9b8d7e6f5a4b3c2d1e0f9a8b7c}
                        source: {component: kubelet, host: cp-1}
                        """).orElseThrow());

        assertThat(event.place()).isEqualTo(new Place("cp-1", "kube-system", "etcd", "etcd-cp-1", null, null));
        assertThat(event.body().object()).isEqualTo(ObjectRef.of("Pod", "kube-system", "etcd-cp-1"));
    }

    @Test
    void aConditionThatHasOnlyJustChangedDiffersFromOneWithNoTime() {
        States pod = read("""
                kind: Pod
                metadata: {name: web-0}
                status:
                  conditions:
                  - {type: ContainersReady, status: 'False', lastTransitionTime: '2026-03-01T12:00:00Z'}
                  - {type: Ready, status: 'False'}
                """);

        assertThat(pod.state().conditions())
                .extracting(ObjectState.Condition::lastedMillis)
                .containsExactly(1L, 0L);
    }

    private static List<String> relations(ObjectState state) {
        return state.relations().stream()
                .map(relation -> relation.type() + " " + relation.target())
                .toList();
    }

    private static States read(String yaml) {
        JsonNode json = Trees.yaml(yaml).orElseThrow();
        return new States(requireNonNull(States.kindOf(json)), json, NOW);
    }
}

package dev.faultline.collector.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.faultline.collector.api.Api;
import dev.faultline.collector.api.Resource;
import dev.faultline.collector.live.Recorder;
import dev.faultline.collector.live.Sighting;
import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.FieldChange;
import dev.faultline.schemas.observation.ObjectState;
import dev.faultline.schemas.observation.Place;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The API server is scripted here, for answers that a real one gives only by chance. The lab's tests use a real one. */
@Execution(ExecutionMode.CONCURRENT)
class WatchesTest {
    private static final String GONE = "{\"type\":\"ERROR\",\"object\":{\"code\":410,\"message\":\"too old\"}}";

    private final Map<String, List<String>> lists = new ConcurrentHashMap<>();
    private final Map<String, BlockingQueue<String>> notices = new ConcurrentHashMap<>();
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final Set<String> forbidden = ConcurrentHashMap.newKeySet();
    private final Recorder recorder = new Recorder();
    private final Set<String> busy = ConcurrentHashMap.newKeySet();
    private volatile boolean stuck;
    private boolean applicationLogs;
    private Watches watches;

    @AfterEach
    void stop() {
        watches.close();
    }

    @Test
    void publishesAStateOnlyWhenAFieldThatMattersChanges() {
        lists.put("pods", List.of(pod("shop", "web-0", "Pending", "")));
        start();

        notify("pods", "MODIFIED", pod("shop", "web-0", "Pending", ",\"podIP\":\"10.0.0.7\""));
        notify("pods", "MODIFIED", pod("shop", "web-0", "Running", ""));

        await().untilAsserted(() -> assertThat(recorder.bodies(ObjectState.class))
                .extracting(ObjectState::status)
                .containsExactly("Pending", "Running"));
        assertThat(recorder.bodies(Body.Traits.class))
                .containsExactlyInAnyOrder(
                        new Body.Traits("labels", Map.of("team", "payments")),
                        new Body.Traits("collector", Map.of("applicationLogs", "off")));
    }

    @Test
    void anExpiredWatchListsAgainAndFindsWhatWasDeleted() {
        lists.put("pods", List.of(pod("shop", "web-0", "Running", "")));
        start();

        lists.put("pods", List.of());
        queue("pods").add(GONE);

        await().untilAsserted(() -> assertThat(recorder.bodies(Body.Change.class))
                .containsExactly(new Body.Change("deleted", "Pod", "web-0", "shop", List.of())));
        assertThat(recorder.messages()).isEmpty();
    }

    @Test
    void aListThatBreaksOffDeletesNothing() {
        List<String> both = List.of(pod("shop", "web-0", "Running", ""), pod("shop", "web-1", "Running", ""));
        lists.put("pods", both);
        start();

        lists.put("pods", List.of(pod("shop", "web-0", "Failed", ""), "{\"metadata\":"));
        queue("pods").add(GONE);
        await().until(() -> recorder.bodies(ObjectState.class).size() == 3);
        lists.put("pods", both);

        await().untilAsserted(() -> assertThat(recorder.bodies(ObjectState.class))
                .extracting(ObjectState::status)
                .containsExactly("Running", "Running", "Failed", "Running"));
        assertThat(recorder.bodies(Body.Change.class)).isEmpty();
    }

    @Test
    void anEventsRepeatsAreStampedWithTheNodeOfAPodThatIsGone() {
        lists.put("pods", List.of(pod("shop", "web-0", "Running", "")));
        start();
        notify("pods", "DELETED", pod("shop", "web-0", "Running", ""));
        await().until(() -> !recorder.bodies(Body.Change.class).isEmpty());

        notify(
                "events",
                "MODIFIED",
                "{\"metadata\":{\"name\":\"e\"},\"involvedObject\":{\"kind\":\"Pod\",\"namespace\":\"shop\",\"name\":\"web-0\",\"uid\":\"web-0\"},\"message\":\"m\",\"count\":7}");

        await().untilAsserted(() -> assertThat(recorder.sightings())
                .filteredOn(sighting -> sighting.body() instanceof Body.Event event && event.count() == 7)
                .extracting(sighting -> sighting.place().node())
                .containsExactly("worker-1"));
    }

    @Test
    void aMissingRightIsNamedAndTheOtherWatchesGoOn() {
        forbidden.add("daemonsets");
        lists.put("pods", List.of(pod("shop", "web-0", "Running", ""), pod("private", "db-0", "Running", "")));
        start();

        await().untilAsserted(() -> assertThat(watches.obstacle())
                .get()
                .asString()
                .startsWith("RBAC does not allow \"list\" on \"daemonsets.apps\""));
        assertThat(recorder.bodies(ObjectState.class))
                .extracting(ObjectState::name)
                .containsExactly("web-0");
        assertThat(watches.failure()).isEmpty();
    }

    @Test
    void aConfigMapsEditIsAChangeWithoutItsContents() {
        String map =
                "{\"metadata\":{\"namespace\":\"kube-system\",\"name\":\"coredns\",\"uid\":\"u\"},\"data\":{\"Corefile\":\"%s\"}}";
        lists.put("configmaps", List.of(map.formatted("hunter1")));
        start();

        notify("configmaps", "MODIFIED", map.formatted("hunter2"));

        await().untilAsserted(() -> assertThat(recorder.bodies(Body.Change.class))
                .containsExactly(new Body.Change(
                        "edited",
                        "ConfigMap",
                        "coredns",
                        "kube-system",
                        List.of(new FieldChange("data[Corefile]", null, null)))));
        assertThat(recorder.sightings().toString()).doesNotContain("hunter");
        assertThat(requests).noneMatch(request -> request.contains("secrets"));
    }

    @Test
    void aCrashedSystemContainersLogIsFetchedOnce() {
        String crashed =
                ",\"containerStatuses\":[{\"name\":\"app\",\"restartCount\":%d,\"state\":{\"waiting\":{}},\"lastState\":{\"terminated\":{\"exitCode\":1,\"containerID\":\"c1\"}}}]";
        lists.put(
                "pods",
                List.of(
                        pod("kube-system", "agent-0", "Running", crashed.formatted(1)),
                        pod("shop", "web-0", "Running", crashed.formatted(1))));
        start();
        await().until(() -> recorder.messages().contains("last words"));

        notify("pods", "MODIFIED", pod("kube-system", "agent-0", "Running", crashed.formatted(2)));

        await().during(Duration.ofMillis(1200))
                .untilAsserted(() -> assertThat(requests)
                        .filteredOn(request -> request.contains("/log?"))
                        .singleElement()
                        .asString()
                        .contains("kube-system/pods/agent-0/log", "previous=true"));
    }

    @Test
    void applicationsLogsAreFetchedWhenTheSettingIsOn() {
        applicationLogs = true;
        lists.put("pods", List.of(pod("shop", "web-0", "Running", """
                ,"containerStatuses":[{"name":"app","state":{"terminated":{"exitCode":1,"containerID":"c1"}}}]""")));
        start();

        await().until(() -> recorder.messages().contains("last words"));
        assertThat(recorder.bodies(Body.Traits.class))
                .contains(new Body.Traits("collector", Map.of("applicationLogs", "on")));
    }

    @Test
    void aRoleThatGrantsOnlyTheRequiredKindsLeavesItReady() {
        List<String> optional = Stream.of(Resource.values())
                .filter(resource -> !resource.isRequired())
                .map(Resource::plural)
                .toList();
        forbidden.addAll(optional);
        forbidden.add("all configmaps");
        start();

        assertThat(watches.obstacle()).isEmpty();
        await().untilAsserted(() -> assertThat(watches.unavailable()).isEqualTo(optional.size()));
    }

    @Test
    void everyKindWithAStateIsPublishedAndListed() {
        List<Resource> watched = Stream.of(Resource.values())
                .filter(resource -> resource.hasState() && resource != Resource.LEASES)
                .toList();
        watched.forEach(resource -> lists.put(resource.plural(), List.of("{\"metadata\":{\"name\":\"x\"}}")));
        start();

        List<String> kinds = watched.stream().map(Resource::kind).toList();
        await().untilAsserted(() -> assertThat(recorder.bodies(Body.Listing.class))
                .extracting(Body.Listing::objectKind)
                .containsExactlyInAnyOrderElementsOf(kinds));
        assertThat(recorder.bodies(ObjectState.class))
                .extracting(ObjectState::objectKind)
                .containsExactlyInAnyOrderElementsOf(kinds);
    }

    @Test
    void aRollOutNamesItsFieldsButNoEnvironmentValueAndScalingIsNone() {
        String deployment = """
                {"metadata":{"namespace":"shop","name":"web","uid":"u"},"spec":{"replicas":%d,"template":{"spec":{"containers":[\
                {"name":"web","image":"web:%d","args":["--key=hunter%2$d"],"env":[{"name":"MODE","value":"hunter%2$d"},{"name":"SAME","value":"x"}],\
                "readinessProbe":{"httpGet":{"port":808%2$d,"path":"/ready?token=hunter%2$d"}}}]}}}}""";
        lists.put("deployments", List.of(deployment.formatted(1, 1)));
        start();

        notify("deployments", "MODIFIED", deployment.formatted(5, 1));
        notify("deployments", "MODIFIED", deployment.formatted(5, 2));

        await().untilAsserted(() -> assertThat(recorder.bodies(Body.Change.class))
                .singleElement()
                .extracting(Body.Change::fields)
                .isEqualTo(List.of(
                        new FieldChange("containers[web].image", "web:1", "web:2"),
                        new FieldChange("containers[web].args", null, null),
                        new FieldChange("containers[web].env[MODE]", null, null),
                        new FieldChange("containers[web].readinessProbe.httpGet.port", "8081", "8082"))));
        assertThat(recorder.sightings().toString()).doesNotContain("hunter");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            services | "spec":{"selector":{"app":"%s"}} | selector.app
            resourcequotas | "spec":{"hard":{"pods":"%s"}},"status":{"used":{"pods":"%1$s"}} | hard.pods
            validatingwebhookconfigurations | "webhooks":[{"name":"a.io","failurePolicy":"%s"}] | webhooks[a.io].failurePolicy
            """)
    void anEditShowsItsFields(String resource, String body, String field) {
        String object = "{\"metadata\":{\"namespace\":\"shop\",\"name\":\"x\",\"uid\":\"u\"}," + body + "}";
        lists.put(resource, List.of(object.formatted("1")));
        start();

        notify(resource, "MODIFIED", object.formatted("2"));

        await().untilAsserted(() -> assertThat(recorder.bodies(Body.Change.class))
                .flatExtracting(Body.Change::fields)
                .containsExactly(new FieldChange(field, "1", "2")));
    }

    @Test
    void anApplicationsConfigMapCountsOnlyIfItIsMounted() {
        String map = "{\"metadata\":{\"namespace\":\"shop\",\"name\":\"%s\",\"uid\":\"%1$s\"},\"data\":{\"a\":\"%d\"}}";
        lists.put("all configmaps", List.of(map.formatted("unused", 1), map.formatted("used", 1)));
        lists.put(
                "pods",
                List.of(pod("shop", "web-0", "Running", "")
                        .replace("\"nodeName\"", "\"volumes\":[{\"configMap\":{\"name\":\"used\"}}],\"nodeName\"")));
        start();

        notify("all configmaps", "MODIFIED", map.formatted("unused", 2));
        notify("all configmaps", "MODIFIED", map.formatted("used", 2));

        await().untilAsserted(() -> assertThat(recorder.bodies(Body.Change.class))
                .extracting(Body.Change::name)
                .containsExactly("used"));
    }

    @Test
    void aNamespacesChosenLabelsArePublished() {
        String namespace = "{\"metadata\":{\"name\":\"%s\",\"labels\":{\"team\":\"%1$s-team\"}}}";
        lists.put("namespaces", List.of(namespace.formatted("private"), namespace.formatted("shop")));
        start();

        await().untilAsserted(() -> assertThat(recorder.sightings())
                .filteredOn(sighting -> sighting.body() instanceof Body.Traits traits
                        && traits.topic().equals("labels"))
                .extracting(Sighting::place, Sighting::body)
                .containsExactly(
                        tuple(Place.ofWorkload("shop", null), new Body.Traits("labels", Map.of("team", "shop-team")))));
    }

    @Test
    void aWatchThatIsStuckIsAFailure() {
        start();
        assertThat(watches.stuckFor(Duration.ofMinutes(1))).isEmpty();

        stuck = true;

        await().untilAsserted(() ->
                assertThat(watches.stuckFor(Duration.ofSeconds(1))).isPresent());
    }

    @Test
    void aRefusedListWaitsAsLongAsTheServerAsks() {
        busy.add("jobs");
        start();

        await().during(Duration.ofSeconds(1))
                .untilAsserted(() -> assertThat(requests)
                        .filteredOn(request -> request.contains("/jobs?"))
                        .hasSize(1));
    }

    private void start() {
        watches = new Watches(
                this::answer,
                new CollectorSettings(
                        new Namespaces(List.of(), List.of("private"), List.of("kube-system")),
                        List.of("team"),
                        applicationLogs),
                recorder);
        await().atMost(Duration.ofSeconds(30))
                .until(() -> !recorder.bodies(Body.Heartbeat.class).isEmpty()
                        && !watches.obstacle().orElse("").contains("starting"));
    }

    private Api.Answer answer(String path, Map<String, String> headers) throws IOException, InterruptedException {
        requests.add(path);
        String resource = path.substring(path.lastIndexOf('/') + 1, path.indexOf('?'));
        if (path.startsWith("api/v1/configmaps")) {
            resource = "all configmaps";
        }
        if (stuck) {
            new CountDownLatch(1).await();
        } else if (busy.contains(resource)) {
            throw new Api.Refusal(429, "busy", Duration.ofMinutes(2));
        } else if (forbidden.contains(resource)) {
            throw new Api.Refusal(403, "forbidden");
        }
        String body = "{\"metadata\":{\"resourceVersion\":\"1\"},\"items\":["
                + String.join(",", lists.getOrDefault(resource, List.of())) + "]}";
        if (path.contains("watch=true")) {
            body = requireNonNullElse(queue(resource).poll(50, TimeUnit.MILLISECONDS), "");
        }
        return new Api.Answer(
                new ByteArrayInputStream(
                        (resource.equals("log") ? Instant.now() + " last words\n" : body).getBytes(UTF_8)),
                Instant.now());
    }

    private void notify(String resource, String type, String object) {
        queue(resource).add("{\"type\":\"" + type + "\",\"object\":" + object + "}");
    }

    private BlockingQueue<String> queue(String resource) {
        return notices.computeIfAbsent(resource, name -> new LinkedBlockingQueue<>());
    }

    private static String pod(String namespace, String name, String phase, String moreStatus) {
        return "{\"metadata\":{\"namespace\":\"%s\",\"name\":\"%s\",\"uid\":\"%2$s\",\"labels\":{\"team\":\"payments\",\"other\":\"x\"}},\"spec\":{\"nodeName\":\"worker-1\"},\"status\":{\"phase\":\"%s\"%s}}"
                .formatted(namespace, name, phase, moreStatus);
    }
}

package dev.faultline.collector.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.faultline.collector.live.Recorder;
import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.ObjectState;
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
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The API server is scripted here, for answers that a real one gives only by chance. The lab's tests use a real one. */
class WatchesTest {
    private static final String GONE = "{\"type\":\"ERROR\",\"object\":{\"code\":410,\"message\":\"too old\"}}";

    private final Map<String, List<String>> lists = new ConcurrentHashMap<>();
    private final Map<String, BlockingQueue<String>> notices = new ConcurrentHashMap<>();
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final Set<String> forbidden = ConcurrentHashMap.newKeySet();
    private final Recorder recorder = new Recorder();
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
                .containsExactly(new Body.Traits("labels", Map.of("team", "payments")));
    }

    @Test
    void anExpiredWatchListsAgainAndFindsWhatWasDeleted() {
        lists.put("pods", List.of(pod("shop", "web-0", "Running", "")));
        start();

        lists.put("pods", List.of());
        queue("pods").add(GONE);

        await().untilAsserted(() -> assertThat(recorder.bodies(Body.Change.class))
                .containsExactly(new Body.Change("deleted", "Pod", "web-0")));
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
                .containsExactly(new Body.Change("edited", "ConfigMap", "coredns")));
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

    private void start() {
        watches = new Watches(
                this::answer,
                new Namespaces(List.of(), List.of("private"), List.of("kube-system")),
                List.of("team"),
                recorder);
        await().atMost(Duration.ofSeconds(30))
                .until(() -> !recorder.bodies(Body.Heartbeat.class).isEmpty());
    }

    private Api.Answer answer(String path) throws IOException, InterruptedException {
        requests.add(path);
        String resource = path.substring(path.lastIndexOf('/') + 1, path.indexOf('?'));
        if (forbidden.contains(resource)) {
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

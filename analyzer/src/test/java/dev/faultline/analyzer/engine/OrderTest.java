package dev.faultline.analyzer.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.faultline.analyzer.Simulation;
import dev.faultline.schemas.incident.Status;
import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.ObjectState;
import dev.faultline.schemas.observation.Observation;
import dev.faultline.schemas.observation.Place;
import dev.faultline.schemas.observation.Timing;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Order does not matter: late, repeated or shuffled observations end in the same incidents. */
class OrderTest {
    private static final int HISTORY_SECONDS = 1_500;

    private record Happening(int second, long sequence, Place place, Body body) {}

    @Property(tries = 15, seed = "20260310")
    void lateRepeatedAndShuffledObservationsEndInTheSameIncidents(@ForAll long seed) {
        Random random = new Random(seed);
        List<Happening> history = history(random);

        assertThat(outcome(history, () -> random.nextInt(300), () -> 1 + random.nextInt(3)))
                .isNotEmpty()
                .isEqualTo(outcome(history, () -> 0, () -> 1));
    }

    private static List<Happening> history(Random random) {
        List<Happening> history = new ArrayList<>();
        history.add(new Happening(
                0,
                0,
                Place.ofNode("worker-9"),
                new Body.Log("kernel", null, "nf_conntrack: table full, dropping packet")));
        for (int number = 1; number < 40; number++) {
            int index = random.nextInt(4);
            Place pod = Place.ofPod("shop", "web-" + index).withNode("worker-" + index % 3);
            int kind = random.nextInt(8);
            Place place = kind == 0 ? pod.withNode(null) : kind < 5 ? Place.ofNode(pod.node()) : pod;
            history.add(new Happening(
                    random.nextInt(HISTORY_SECONDS), number, place, body(kind, "event-" + number, pod.pod())));
        }
        return history;
    }

    private static Body body(int kind, String name, String pod) {
        return switch (kind) {
            case 0 ->
                new Body.Event(name, "Pod", "Warning", "FailedCreatePodSandBox", null, Simulation.UNAUTHORIZED, 2);
            case 1 -> new Body.Log("kubelet", null, Simulation.UNAUTHORIZED + " pod=\"shop/" + pod + "\"");
            case 2, 3 -> new Body.Log("kubelet", null, Simulation.NO_NETWORK);
            case 4 -> new Body.Event(name, "Node", "Normal", "NodeReady", null, "status is now: NodeReady", 1);
            case 5 -> new ObjectState("Pod", pod, "CrashLoopBackOff", null, 1, 0, null, List.of(), List.of());
            case 6 -> new ObjectState("Pod", pod, "Running", null, 1, 1, null, List.of(), List.of());
            default -> new Body.Change("deleted", "Pod", pod);
        };
    }

    private static List<String> outcome(List<Happening> history, Supplier<Integer> delay, Supplier<Integer> copies) {
        Simulation cluster = new Simulation();
        Instant start = cluster.now();
        Map<Integer, List<Happening>> arrivals = new HashMap<>();
        for (Happening happening : history) {
            for (int copy = copies.get(); copy > 0; copy--) {
                arrivals.computeIfAbsent((happening.second() + delay.get()) / 15 + 1, step -> new ArrayList<>())
                        .add(happening);
            }
        }
        for (int step = 0; step < (HISTORY_SECONDS + 900) / 15; step++) {
            for (Happening happening : arrivals.getOrDefault(step, List.of())) {
                Timing timing = Timing.aged(Duration.between(start.plusSeconds(happening.second()), cluster.now()));
                cluster.send(Observation.of(
                        "prod", "source", happening.sequence(), timing, happening.place(), happening.body()));
            }
            cluster.pass(Duration.ofSeconds(15), Duration.ofSeconds(15));
        }
        return cluster.incidents().stream()
                .filter(incident -> incident.status() != Status.SUPERSEDED)
                .map(incident -> List.of(
                                incident.cause(),
                                incident.scope(),
                                incident.nodes(),
                                incident.status(),
                                incident.firstSeen(),
                                incident.lastSeen(),
                                incident.count())
                        .toString())
                .sorted()
                .toList();
    }
}

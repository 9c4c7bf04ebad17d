package dev.faultline.collector.cluster;

import static java.util.stream.Collectors.joining;

import dev.faultline.collector.live.Delivery;
import dev.faultline.collector.live.Heartbeats;
import dev.faultline.collector.live.LiveSource;
import dev.faultline.collector.live.Outbox;
import dev.faultline.collector.live.Worker;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** Everything that the leading collector runs. */
public final class Watches implements LiveSource {
    private static final int OUTBOX = 50_000;
    private static final Duration FAREWELL = Duration.ofSeconds(3);

    private final List<Watch> watches = new CopyOnWriteArrayList<>();
    /** Without these the collector is deaf, and must not claim to be listening. */
    private final List<Watch> essential = new ArrayList<>();

    private final Outbox outbox = new Outbox(OUTBOX, () -> watches.forEach(Watch::restart));
    private final Delivery delivery;
    private final ContainerLogs logs;
    private final Labels labels;
    private final List<Worker> workers;

    /** Starts it. */
    public Watches(Api api, Namespaces namespaces, List<String> chosenLabels, Delivery delivery) {
        this.delivery = delivery;
        logs = new ContainerLogs(api, namespaces, outbox);
        labels = new Labels(chosenLabels, outbox);
        PodPlaces pods = new PodPlaces();
        ObjectTracker.Shared shared = new ObjectTracker.Shared(
                outbox,
                namespaces,
                pods,
                labels,
                logs,
                namespaces.included().isEmpty() && namespaces.excluded().isEmpty());
        for (Resource resource : Resource.values()) {
            // Events wait for the pods and nodes, which place them and show which are stale.
            List<Watch> earlier = resource == Resource.EVENTS ? List.copyOf(essential) : List.of();
            for (Optional<String> scope : namespaces.scopesOf(resource)) {
                Tracker tracker = resource == Resource.EVENTS
                        ? new EventTracker(outbox, namespaces, pods)
                        : new ObjectTracker(resource, scope.orElse(null), shared);
                Watch watch = new Watch(api, resource, scope.orElse(null), tracker, outbox, earlier);
                watches.add(watch);
                if (resource == Resource.NODES || resource == Resource.PODS || resource == Resource.EVENTS) {
                    essential.add(watch);
                }
            }
        }
        workers = List.of(
                new Worker("cluster heartbeat", this::beat),
                new Worker("container logs", logs::run),
                new Worker("cluster outbox", () -> outbox.drainTo(delivery)));
    }

    /** Every right that it uses. */
    public static List<Right> rights(Namespaces namespaces) {
        List<Right> rights = new ArrayList<>();
        for (Resource resource : Resource.values()) {
            for (Optional<String> scope : namespaces.scopesOf(resource)) {
                rights.addAll(List.of(
                        resource.right("list", scope.orElse(null)), resource.right("watch", scope.orElse(null))));
            }
        }
        namespaces.scopesOf(Resource.CONFIG_MAPS).forEach(scope -> rights.add(ContainerLogs.right(scope.orElse(null))));
        return rights;
    }

    public int waiting() {
        return outbox.size();
    }

    @Override
    public Optional<String> failure() {
        return Stream.concat(
                        watches.stream().map(Watch::failure), workers.stream().map(Worker::failure))
                .flatMap(Optional::stream)
                .findFirst();
    }

    @Override
    public Optional<String> obstacle() {
        String all = Stream.concat(
                        watches.stream().map(Watch::obstacle), Stream.of(logs.obstacle(), delivery.obstacle()))
                .flatMap(Optional::stream)
                .distinct()
                .collect(joining(". "));
        return all.isEmpty() ? Optional.empty() : Optional.of(all);
    }

    @Override
    public void close() {
        watches.forEach(Watch::close);
        try {
            outbox.awaitEmpty(FAREWELL);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        workers.forEach(Worker::close);
    }

    private void beat() throws InterruptedException, IOException {
        Heartbeats heartbeats = new Heartbeats(null);
        while (true) {
            watches.forEach(Watch::hangUpIfStalled);
            logs.hangUpIfStalled();
            labels.repeatIfDue();
            List<Watch> allowed =
                    essential.stream().filter(watch -> !watch.isForbidden()).toList();
            if (!allowed.isEmpty()
                    && allowed.stream()
                            .allMatch(watch -> watch.obstacle().isEmpty()
                                    && watch.failure().isEmpty())) {
                heartbeats.ifDue().ifPresent(heartbeat -> outbox.put("heartbeat", heartbeat));
            } else {
                heartbeats.interrupt();
            }
            Thread.sleep(1_000);
        }
    }
}

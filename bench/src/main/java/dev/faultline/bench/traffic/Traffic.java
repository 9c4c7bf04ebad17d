package dev.faultline.bench.traffic;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The endless journal of a cluster, in order of time: pods come and go on the healthy nodes, and are stuck on the faulty
 * ones. The same arguments give the same lines.
 */
public final class Traffic implements Iterator<Line> {
    private static final int PODS_PER_NODE = 30;
    private static final int STUCK_PER_NODE = 3;
    private static final long RETRY_MILLIS = 13_000;

    private record Attempt(long time, Injection injection, Pod pod) {}

    private final SplittableRandom random;
    private final int nodes;
    private final double millisPerLine;
    private final List<Injection> injections;
    private final Map<String, Deque<Pod>> running = new HashMap<>();
    private final PriorityQueue<Attempt> attempts = new PriorityQueue<>(Comparator.comparingLong(Attempt::time)
            .thenComparing(attempt -> attempt.pod().uid()));
    private final Deque<Line> ready = new ArrayDeque<>();
    private double clock;

    /** {@code linesPerSecond} is the healthy chatter of all nodes together. Faults come on top. */
    public Traffic(long seed, int nodes, double linesPerSecond, long start, List<Injection> injections) {
        random = new SplittableRandom(seed);
        this.nodes = nodes;
        millisPerLine = 1000 / linesPerSecond;
        clock = (double) start;
        this.injections = List.copyOf(injections);
        for (Injection injection : injections) {
            for (String node : injection.nodes()) {
                for (int i = 0; i < STUCK_PER_NODE; i++) {
                    attempts.add(new Attempt(injection.from(), injection, Pod.random(random, node)));
                }
            }
        }
    }

    public static String node(int number) {
        return "worker-" + number;
    }

    public static List<String> nodes(int first, int count) {
        return IntStream.range(first, first + count).mapToObj(Traffic::node).toList();
    }

    @Override
    public boolean hasNext() {
        return true;
    }

    @Override
    public Line next() {
        while (ready.isEmpty()) {
            if (!attempts.isEmpty() && attempts.peek().time() <= (long) clock) {
                retry(attempts.remove());
            } else {
                chatter(node(random.nextInt(nodes)), (long) clock);
                clock += millisPerLine * ready.size();
            }
        }
        return ready.remove();
    }

    private void retry(Attempt attempt) {
        Injection injection = attempt.injection();
        Pod pod = attempt.pod().retried(random);
        if (attempt.time() >= injection.until()) {
            ready.addAll(Episode.POD_STARTS.lines(pod, attempt.time()));
        } else {
            ready.addAll(injection.fault().episode().lines(pod, attempt.time()));
            attempts.add(new Attempt(Math.min(attempt.time() + RETRY_MILLIS, injection.until()), injection, pod));
        }
    }

    private void chatter(String node, long time) {
        Deque<Pod> pods = running.computeIfAbsent(node, name -> new ArrayDeque<>());
        int choice = random.nextInt(3);
        if (choice == 0 || isFaulty(node, time)) {
            ready.addAll(Episode.HOUSEKEEPING.lines(pods.isEmpty() ? Pod.random(random, node) : pods.element(), time));
        } else if (pods.isEmpty() || (choice == 1 && pods.size() < PODS_PER_NODE)) {
            pods.add(Pod.random(random, node));
            ready.addAll(Episode.POD_STARTS.lines(pods.getLast(), time));
        } else {
            ready.addAll(Episode.POD_STOPS.lines(pods.remove(), time));
        }
    }

    private boolean isFaulty(String node, long time) {
        return injections.stream()
                .anyMatch(injection -> injection.from() <= time
                        && time < injection.until()
                        && injection.nodes().contains(node));
    }
}

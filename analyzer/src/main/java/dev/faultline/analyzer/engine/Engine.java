package dev.faultline.analyzer.engine;

import static java.util.stream.Collectors.toSet;

import dev.faultline.analyzer.rules.RuleBook;
import dev.faultline.analyzer.signal.Fact;
import dev.faultline.analyzer.signal.Notes;
import dev.faultline.analyzer.signal.Signal;
import dev.faultline.analyzer.state.Store;
import dev.faultline.analyzer.state.Table;
import dev.faultline.schemas.incident.Incident;
import dev.faultline.schemas.status.ClusterStatus;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Signals and time go in, and incident revisions come out. It is a deterministic function of the signals' order. */
public final class Engine {

    private static final long STOP_MILLIS = 20_000;

    private final RuleBook book;
    private final Tuning tuning;
    private final Store store;
    private final Table<Integer> progress;
    /** Its one row was last written when the clock resumed after a stop. */
    private final Table<Boolean> resumed;

    private final Table<Boolean> clusterNames;
    private final SortedMap<String, Cluster> clusters = new TreeMap<>();

    private long clock;

    public Engine(RuleBook book, Tuning tuning, Store store) {
        this.book = book;
        this.tuning = tuning;
        this.store = store;
        progress = store.table("progress", Integer.class);
        resumed = store.table("resumed", Boolean.class);
        clusterNames = store.table("clusters", Boolean.class);
        clock = slowest();
        clusterNames.rows().forEach(row -> clusters.put(row.key(), new Cluster(row.key(), book, tuning, store)));
    }

    public List<Incident> accept(Signal signal) {
        if (signal.fact() instanceof Fact.Progress tick) {
            return tick(tick, signal.time());
        }
        Cluster cluster = clusters.computeIfAbsent(signal.cluster(), name -> {
            clusterNames.put(name, true, signal.time());
            return new Cluster(name, book, tuning, store);
        });
        if (signal.fact() instanceof Fact.Cumulative fact) {
            return cluster.add(fact, signal.time(), clock);
        }
        if (signal.fact() instanceof Notes notes) {
            return cluster.add(notes, signal.time(), clock);
        }
        long now = clock == 0 ? signal.time() : clock;
        if (signal.fact() instanceof Fact.Ended ended) {
            return cluster.end(ended, signal.time()) ? cluster.evaluate(now) : List.of();
        }
        cluster.dismiss((Fact.Dismissal) signal.fact(), signal.time(), now);
        return cluster.evaluate(now);
    }

    /** Open symptoms that no cause explains, each as a phrase. */
    public List<String> looseEnds() {
        return clusters.values().stream()
                .flatMap(cluster -> cluster.looseEnds(clock()).stream())
                .toList();
    }

    /** The analyzer's own status, and that of each cluster. */
    public List<ClusterStatus> statuses() {
        long now = clock();
        ClusterStatus own = new ClusterStatus(
                ClusterStatus.VERSION, ClusterStatus.ANALYZER, Instant.ofEpochMilli(now), List.of(), 0, 0);
        return Stream.concat(Stream.of(own), clusters.values().stream().map(cluster -> cluster.status(now)))
                .toList();
    }

    /** The time of the slowest observation partition, or zero until all have been heard. */
    public long clock() {
        return clock;
    }

    /** The name, UID and sandbox ids of each pod that a finding is about, as far as they are known. */
    public Set<String> namesInTrouble() {
        return clusters.values().stream().flatMap(Cluster::namesInTrouble).collect(toSet());
    }

    private List<Incident> tick(Fact.Progress tick, long time) {
        long before = clock;
        progress.merge(Integer.toString(tick.partition()), tick.partitions(), time, Math::max);
        clock = slowest();
        if (clock - before > STOP_MILLIS) {
            resumed.put("", true, clock);
        }
        long awake = resumed.rows().stream().mapToLong(Table.Row::touched).max().orElse(clock);
        List<Incident> revisions = new ArrayList<>();
        for (Cluster cluster : clusters.values()) {
            revisions.addAll(cluster.tick(before, clock, awake));
            revisions.addAll(cluster.hurry(time, clock));
        }
        return revisions;
    }

    private long slowest() {
        int partitions = 0;
        long slowest = Long.MAX_VALUE;
        for (Table.Row<Integer> row : progress.rows()) {
            partitions = Math.max(partitions, row.value());
            slowest = Math.min(slowest, row.touched());
        }
        return progress.size() == 0 || progress.size() < partitions ? 0 : slowest;
    }
}

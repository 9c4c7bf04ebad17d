package dev.faultline.analyzer.engine;

import static java.util.stream.Collectors.toSet;

import dev.faultline.analyzer.diagnosis.Tuning;
import dev.faultline.analyzer.report.UnexplainedError;
import dev.faultline.analyzer.rules.RuleBook;
import dev.faultline.analyzer.signal.Fact;
import dev.faultline.analyzer.signal.Signal;
import dev.faultline.analyzer.state.Store;
import dev.faultline.analyzer.state.Table;
import dev.faultline.schemas.incident.Incident;
import dev.faultline.schemas.status.ClusterStatus;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Signals and time go in, and incident revisions come out. It is a deterministic function of the signals' order. */
public final class Engine {
    private static final long STOP_MILLIS = 20_000;
    private static final long SECOND = 1_000;

    private final RuleBook book;
    private final Tuning tuning;
    private final Store store;

    /** For each observation partition, when it last ticked and how many partitions it said there were. */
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

    /** If it throws, no revision has been recorded as published, and those that were ready come with the next signal. */
    public List<Incident> accept(Signal signal) {
        if (signal.fact() instanceof Fact.Progress tick) {
            tick(tick, signal.time());
            return clusters.values().stream()
                    .flatMap(cluster -> cluster.publish().stream())
                    .toList();
        }
        Cluster cluster = clusters.computeIfAbsent(signal.cluster(), name -> {
            clusterNames.put(name, true, signal.time());
            return new Cluster(name, book, tuning, store);
        });
        cluster.accept(signal.fact(), signal.time(), clock);
        return cluster.publish();
    }

    /** The errors that no incident accounts for, the one to read first on top. */
    public List<UnexplainedError> unexplained() {
        return clusters.values().stream()
                .flatMap(cluster -> cluster.unexplained().stream())
                .toList();
    }

    /** The analyzer's own status, and that of each cluster. */
    public List<ClusterStatus> statuses() {
        ClusterStatus own = new ClusterStatus(
                ClusterStatus.VERSION, ClusterStatus.ANALYZER, Instant.ofEpochMilli(clock), List.of(), 0, 0);
        return Stream.concat(Stream.of(own), clusters.values().stream().map(cluster -> cluster.status(clock)))
                .toList();
    }

    /** The time of the slowest observation partition, or zero until all have been heard. */
    public long clock() {
        return clock;
    }

    /** Judges a source's files as they stand, although more of them will come. It publishes nothing. */
    public void diagnoseSoFar(String source, long time) {
        clusters.values().forEach(cluster -> cluster.diagnoseSoFar(source, time));
    }

    /** The name, UID and sandbox ids of each pod whose failures could be reported. */
    public Set<String> namesInTrouble() {
        return clusters.values().stream().flatMap(Cluster::namesInTrouble).collect(toSet());
    }

    Collection<Cluster> clusters() {
        return clusters.values();
    }

    private void tick(Fact.Progress tick, long time) {
        long before = clock;
        Table.Row<Integer> earlier = progress.row(Integer.toString(tick.partition()));
        progress.put(
                Integer.toString(tick.partition()),
                tick.partitions(),
                earlier == null ? time : Math.max(time, earlier.touched()));
        clock = Math.max(clock, slowest());
        if (clock - before > STOP_MILLIS) {
            resumed.put("", true, clock);
        }
        if (clock / SECOND > before / SECOND) {
            long awake =
                    resumed.rows().stream().mapToLong(Table.Row::touched).max().orElse(clock);
            clusters.values().forEach(cluster -> cluster.tick(before, clock, awake));
        }
    }

    /** The latest tick says how many partitions there are, since a topic that is made anew may have fewer. */
    private long slowest() {
        int partitions = progress.rows().stream()
                .max(Comparator.<Table.Row<Integer>>comparingLong(Table.Row::touched)
                        .thenComparing(Table.Row::value))
                .map(Table.Row::value)
                .orElse(1);
        return IntStream.range(0, partitions)
                .mapToObj(partition -> progress.row(Integer.toString(partition)))
                .mapToLong(row -> row == null ? 0 : row.touched())
                .min()
                .orElse(0);
    }
}

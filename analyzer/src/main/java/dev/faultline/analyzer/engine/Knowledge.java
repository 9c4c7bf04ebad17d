package dev.faultline.analyzer.engine;

import static java.util.Objects.requireNonNullElse;

import dev.faultline.analyzer.rules.RuleBook;
import dev.faultline.analyzer.signal.Channel;
import dev.faultline.analyzer.signal.Fact;
import dev.faultline.analyzer.signal.Finding;
import dev.faultline.analyzer.signal.Heard;
import dev.faultline.analyzer.signal.Link;
import dev.faultline.analyzer.signal.Milestone;
import dev.faultline.analyzer.signal.Notes;
import dev.faultline.analyzer.signal.Profile;
import dev.faultline.analyzer.signal.Span;
import dev.faultline.analyzer.signal.Subject;
import dev.faultline.analyzer.state.Notebook;
import dev.faultline.analyzer.state.Store;
import dev.faultline.analyzer.state.SubjectTable;
import dev.faultline.analyzer.state.Table;
import dev.faultline.schemas.incident.Closure;
import dev.faultline.schemas.observation.Place;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Everything that one cluster's signals have said and that still matters. */
final class Knowledge {
    /** Files whose sender died are judged as they stand after this long. */
    private static final long ABANDONED_MILLIS = Duration.ofMinutes(10).toMillis();

    /** A listing can overtake the states that it follows, which are in other partitions. It counts this long after it came. */
    private static final long OVERTAKING_MILLIS = 5_000;

    private static final int MOST_VARIANTS = 10_000;

    record Batch(int partitions, List<Integer> ended) {
        Batch merge(Batch other) {
            return new Batch(
                    Math.max(partitions, other.partitions),
                    Stream.concat(ended.stream(), other.ended.stream())
                            .distinct()
                            .sorted()
                            .toList());
        }
    }

    private final Table<Finding> findings;
    /** Findings of unrecognised errors. They have a cap of their own, so that no flood can crowd out the others. */
    private final Table<Finding> variants;

    private final SubjectTable<Milestone> milestones;
    private final SubjectTable<Link> links;
    private final Notebook notebook;
    private final Crowds crowds;
    private final Table<Heard> heard;
    private final Table<Profile> profiles;
    private final Table<Batch> batches;
    private final Set<String> consulted = new HashSet<>();
    private long clock;

    Knowledge(String cluster, Store store, RuleBook book) {
        crowds = new Crowds(cluster, store, book);
        findings = store.table("findings/" + cluster, Finding.class);
        variants = store.table("variants/" + cluster, Finding.class);
        milestones = new SubjectTable<>(store.table("milestones/" + cluster, Milestone.class), Milestone::subject);
        links = new SubjectTable<>(store.table("links/" + cluster, Link.class), Link::subject);
        notebook = new Notebook(store.table("notes/" + cluster, Notes.class));
        heard = store.table("heard/" + cluster, Heard.class);
        profiles = store.table("profiles/" + cluster, Profile.class);
        batches = store.table("batches/" + cluster, Batch.class);
    }

    void add(Fact.Cumulative fact, long time) {
        if (fact instanceof Finding finding) {
            String key = finding.key();
            Finding admitted = tableOf(finding).get(key) != null
                    ? finding
                    : crowds.admit(key, finding, findings.size() >= Crowds.CROWDED, time);
            tableOf(finding).merge(Crowds.isCrowd(admitted) ? admitted.key() : key, admitted, time, Finding::merge);
            if (variants.size() > MOST_VARIANTS) {
                dropRarestVariants();
            }
        } else if (fact instanceof Milestone milestone) {
            milestones.merge(milestone, time, Milestone::merge);
        } else if (fact instanceof Link link) {
            links.merge(link, time, Link::merge);
        } else if (fact instanceof Profile profile) {
            profiles.merge(fact.key(), profile, time, Profile::merge);
        } else {
            heard.merge(fact.key(), (Heard) fact, time, Heard::merge);
        }
    }

    void add(Notes notes, long time) {
        notebook.add(notes, time);
    }

    int size() {
        return findings.size() + variants.size();
    }

    Crowds crowds() {
        return crowds;
    }

    /** Puts a finding in place of any with its key. */
    void restore(Finding finding, long touched) {
        tableOf(finding).put(finding.key(), finding, touched);
    }

    /** Every recognised finding, whether or not its files are complete. */
    List<Table.Row<Finding>> recognised() {
        return List.copyOf(findings.rows());
    }

    boolean end(Fact.Ended ended, long time) {
        batches.merge(ended.source(), new Batch(ended.partitions(), List.of(ended.partition())), time, Batch::merge);
        return isComplete(ended.source());
    }

    /** Starts an evaluation. Files count only once they are complete, because a later line may clear an earlier one. */
    List<Table.Row<Finding>> visibleFindings(long now) {
        consulted.clear();
        clock = now;
        return Stream.concat(findings.rows().stream(), variants.rows().stream())
                .filter(row -> {
                    Channel channel = row.value().channel();
                    return !channel.recorded()
                            || isComplete(channel.source())
                            || row.touched() < now - ABANDONED_MILLIS;
                })
                .toList();
    }

    /** The sorted times at which the subject passed any of the steps. */
    NavigableSet<Long> passed(Subject subject, Collection<String> steps) {
        recall(subject);
        NavigableSet<Long> times = new TreeSet<>();
        for (Table.Row<Milestone> row : milestones.fitting(subject)) {
            consulted.add(row.key());
            for (String step : steps) {
                List<Long> passes = row.value().steps().get(step);
                if (passes != null) {
                    times.addAll(passes);
                }
            }
        }
        return times;
    }

    /** The times at which a live source listed every object of the subject's kind, and never showed this one again. */
    NavigableSet<Long> absent(Subject subject) {
        Long seen = passed(subject, List.of(Milestone.SEEN)).floor(Long.MAX_VALUE);
        NavigableSet<Long> listings = new TreeSet<>();
        for (Table.Row<Milestone> row : milestones.fitting(Subject.everyOne(subject.kind(), subject.qualifier()))) {
            consulted.add(row.key());
            List<Long> times = row.value().steps().getOrDefault(Milestone.LISTED, List.of());
            boolean latestCounts = times.isEmpty() || row.touched() + OVERTAKING_MILLIS <= clock;
            listings.addAll(latestCounts ? times : times.subList(0, times.size() - 1));
        }
        return listings.tailSet(seen == null ? Long.MIN_VALUE : seen, false);
    }

    /** What is known of the subject. Pods of one name in several namespaces say nothing about each other. */
    Place whereIs(Subject subject) {
        recall(subject);
        List<Link> fitting = new ArrayList<>();
        for (Table.Row<Link> row : links.fitting(subject)) {
            consulted.add(row.key());
            fitting.add(row.value());
        }
        if (fitting.size() < 2) {
            return fitting.isEmpty() ? Place.NOWHERE : fitting.get(0).place();
        }
        boolean ambiguous = fitting.stream()
                        .filter(link -> !link.subject().qualifier().isEmpty())
                        .count()
                > 1;
        return ambiguous
                ? Place.NOWHERE
                : fitting.stream().reduce(Link::merge).map(Link::place).orElse(Place.NOWHERE);
    }

    Heard heardOn(Channel channel) {
        consulted.add(channel.key());
        return requireNonNullElse(heard.get(channel.key()), new Heard(channel, null, List.of()));
    }

    List<Heard> liveSources() {
        return heard.rows().stream()
                .map(Table.Row::value)
                .filter(source -> !source.channel().recorded())
                .toList();
    }

    void forgetSource(Channel channel) {
        heard.remove(channel.key());
    }

    @Nullable
    Finding finding(String key) {
        return findings.get(key);
    }

    Optional<Map<String, String>> traitsOf(Subject subject, String topic) {
        String key = Profile.keyOf(topic, subject);
        consulted.add(key);
        return Optional.ofNullable(profiles.get(key)).map(Profile::values);
    }

    List<Profile> profiles(String topic) {
        return profiles.rows().stream()
                .map(Table.Row::value)
                .filter(profile -> profile.topic().equals(topic))
                .toList();
    }

    void dismiss(String key, Closure closure, long time) {
        for (Table<Finding> table : List.of(findings, variants)) {
            Finding finding = table.get(key);
            if (finding != null) {
                table.put(key, finding.with(finding.spans(), closure), time);
            }
        }
    }

    void forget(Run run) {
        Table<Finding> table = tableOf(run.finding());
        Finding finding = table.get(run.key());
        if (finding == null) {
            return;
        }
        List<Span> rest = finding.spans().stream()
                .filter(span -> span.last() < run.example().first() || span.first() > run.last())
                .toList();
        if (rest.isEmpty()) {
            table.remove(run.key());
        } else {
            table.put(run.key(), finding.with(rest, finding.dismissal()), run.touched());
        }
    }

    /** Drops what is older than the time and has no bearing on any finding. */
    void forgetUnused(long before, Set<String> findingsInUse, long now) {
        Predicate<Table.Row<?>> unused = row -> row.touched() < before && !consulted.contains(row.key());
        notebook.forget(before);
        milestones.removeIf(unused::test);
        links.removeIf(unused::test);
        heard.removeIf(row -> unused.test(row) && row.value().channel().recorded());
        profiles.removeIf(unused::test);
        batches.removeIf(unused::test);
        findings.removeIf(row -> row.touched() < before && !findingsInUse.contains(row.key()));
        variants.removeIf(row -> row.touched() < before && !findingsInUse.contains(row.key()));
        crowds.forgetOld(findings.rows(), now);
    }

    private void recall(Subject subject) {
        if (subject.isOfPod()) {
            notebook.take(subject, this::add);
        }
    }

    private Table<Finding> tableOf(Finding finding) {
        return finding.variant() == null ? findings : variants;
    }

    private boolean isComplete(String source) {
        Batch batch = batches.get(source);
        return batch != null && batch.ended().size() >= batch.partitions();
    }

    private void dropRarestVariants() {
        variants.rows().stream()
                .sorted(Comparator.<Table.Row<Finding>>comparingLong(row -> row.value().spans().stream()
                                .mapToLong(Span::count)
                                .sum())
                        .thenComparing(Table.Row::key))
                .limit(MOST_VARIANTS / 2)
                .map(Table.Row::key)
                .toList()
                .forEach(variants::remove);
    }
}

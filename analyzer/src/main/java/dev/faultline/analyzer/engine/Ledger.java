package dev.faultline.analyzer.engine;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.toSet;

import dev.faultline.analyzer.state.Store;
import dev.faultline.analyzer.state.Table;
import dev.faultline.schemas.Hashes;
import dev.faultline.schemas.incident.Closure;
import dev.faultline.schemas.incident.Incident;
import dev.faultline.schemas.incident.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** What has been published. It gives drafts their lasting identities, and decides when a change is worth a revision. */
final class Ledger {
    private static final long NEWS_MILLIS = 5_000;
    /** Counting the pods of a storm takes a second or so. */
    private static final long VAST_NEWS_MILLIS = 30_000;

    private static final long COUNTERS_MILLIS = 60_000;
    private static final long ROUNDING_MILLIS = 2_000;

    /** A moment in a finding. Whichever run holds it now belongs to the incident. */
    record Anchor(String finding, long time) {}

    record Entry(Incident incident, long opened, long published, List<Anchor> anchors) {}

    private final String cluster;
    private final Function<Draft, Incident> reporter;
    private final Predicate<Draft> couldBeSymptom;
    private final Tuning tuning;
    private final Table<Entry> entries;
    private Set<String> openCauses = Set.of();

    Ledger(
            String cluster,
            Function<Draft, Incident> reporter,
            Predicate<Draft> couldBeSymptom,
            Tuning tuning,
            Store store) {
        this.couldBeSymptom = couldBeSymptom;
        this.cluster = cluster;
        this.reporter = reporter;
        this.tuning = tuning;
        entries = store.table("ledger/" + cluster, Entry.class);
    }

    /** As of the last diagnosis. */
    boolean hasOpen(String cause) {
        return openCauses.contains(cause);
    }

    Optional<Draft> draftOf(String id, Diagnosis diagnosis) {
        Entry entry = entries.get(id);
        return entry == null || entry.incident().status() != Status.OPEN
                ? Optional.empty()
                : new Whereabouts(diagnosis).ownDraft(entry.anchors());
    }

    List<Incident> reconcile(Diagnosis diagnosis, long now) {
        return reconcile(diagnosis, now, now, true);
    }

    /**
     * Between ticks, leaves alone the incidents that merely go on. {@code latest} is the latest time that any partition has reached, from which
     * the pause before the next revision counts.
     */
    List<Incident> announce(Diagnosis diagnosis, long now, long latest) {
        return reconcile(diagnosis, now, latest, false);
    }

    private List<Incident> reconcile(Diagnosis diagnosis, long now, long latest, boolean revising) {
        Whereabouts whereabouts = new Whereabouts(diagnosis);
        entries.removeIf(row -> row.value().incident().status() != Status.OPEN
                && whereabouts.troubles(row.value().anchors()).isEmpty());
        Map<Trouble, Entry> owners = new HashMap<>();
        List<Entry> displaced = new ArrayList<>();
        for (Entry entry : oldestFirst()) {
            Optional<Draft> draft = whereabouts.ownDraft(entry.anchors());
            if (draft.isEmpty() || owners.putIfAbsent(draft.get().members().get(0), entry) != null) {
                displaced.add(entry);
            }
        }
        List<Incident> revisions = new ArrayList<>();
        Map<Trouble, String> ids = new HashMap<>();
        for (Draft draft : diagnosis.drafts()) {
            Entry entry = owners.get(draft.members().get(0));
            Optional<Incident> revision = entry == null
                    ? open(draft, now, latest)
                    : revising || reopens(entry, draft) ? revise(entry, draft, now, latest) : Optional.empty();
            revision.ifPresent(revisions::add);
            (entry == null ? revision : Optional.of(entry.incident()))
                    .ifPresent(incident -> ids.put(draft.members().get(0), incident.id()));
        }
        displaced.forEach(entry -> supersede(entry, whereabouts, ids, now).ifPresent(revisions::add));
        openCauses = entries.rows().stream()
                .map(row -> row.value().incident())
                .filter(incident -> incident.status() == Status.OPEN)
                .map(Incident::cause)
                .collect(toSet());
        return revisions;
    }

    private static boolean reopens(Entry entry, Draft draft) {
        return entry.incident().status() == Status.RESOLVED && draft.closure() == null;
    }

    private List<Entry> oldestFirst() {
        return entries.rows().stream()
                .map(Table.Row::value)
                .filter(entry -> entry.incident().status() != Status.SUPERSEDED)
                .sorted(comparingLong(Entry::opened)
                        .thenComparing(entry -> entry.incident().id()))
                .toList();
    }

    private Optional<Incident> open(Draft draft, long now, long latest) {
        Run opening = draft.opening();

        if (isSettling(draft, now)
                || (!draft.isRecorded()
                        && couldBeSymptom.test(draft)
                        && now < opening.first() + tuning.symptomWait().toMillis())) {
            return Optional.empty();
        }
        // One observation can prove one cause in two places, and a superseded incident's id is never used again.
        String id = Hashes.of(
                cluster,
                draft.cause().id(),
                draft.cause().scope(),
                opening.key(),
                opening.example().sequence());
        while (entries.get(id) != null) {
            id = Hashes.of(id);
        }
        Incident incident = reporter.apply(draft).numbered(id, 1);
        entries.put(id, new Entry(incident, now, latest, anchorsOf(draft)), now);
        return Optional.of(incident);
    }

    private Optional<Incident> revise(Entry entry, Draft draft, long now, long latest) {
        long waited = draft.isRecorded() ? Long.MAX_VALUE : now - entry.published();
        boolean vast = draft.runs().size() + draft.explainedRuns().size() > Crowds.CROWDED && draft.closure() == null;
        if (waited < (vast ? VAST_NEWS_MILLIS : NEWS_MILLIS) || isSettling(draft, now)) {
            return Optional.empty();
        }
        Incident old = entry.incident();
        Incident fresh = reporter.apply(draft).numbered(old.id(), old.revision());
        // A symptom that lingers may pass to a later incident, which is no reason to disturb one that is over.
        boolean stillOver = old.status() == Status.RESOLVED && hasSameEssentials(fresh, old);
        if (stillOver
                || fresh.equals(old)
                || (waited < COUNTERS_MILLIS && headlines(fresh).equals(headlines(old)))) {
            return Optional.empty();
        }
        Incident incident = fresh.numbered(old.id(), old.revision() + 1);
        entries.put(old.id(), new Entry(incident, entry.opened(), latest, anchorsOf(draft)), now);
        return Optional.of(incident);
    }

    private Optional<Incident> supersede(Entry entry, Whereabouts whereabouts, Map<Trouble, String> ids, long now) {
        Optional<Draft> own = whereabouts.ownDraft(entry.anchors());
        Optional<Draft> successor = own.or(() -> whereabouts.explainingDraft(entry.anchors()));
        String successorId =
                successor.map(draft -> ids.get(draft.members().get(0))).orElse(null);
        // The cause that keeps it back may never be raised, so an open incident waits only while its trouble goes on.
        boolean isOpen = entry.incident().status() == Status.OPEN;
        boolean waitsForItsCause = whereabouts.troubles(entry.anchors()).stream()
                .anyMatch(trouble ->
                        trouble.isMature() && (!isOpen || now - tuning.settle().toMillis() < trouble.end()));
        if (successorId == null && (successor.isPresent() || waitsForItsCause)) {
            return Optional.empty();
        }
        Closure.Reason reason = own.isPresent()
                ? Closure.Reason.MERGED
                : successor.isPresent() ? Closure.Reason.EXPLAINED : Closure.Reason.WITHDRAWN;
        Incident incident = entry.incident()
                .ended(Status.SUPERSEDED, new Closure(reason, Instant.ofEpochMilli(now), null), successorId);
        entries.put(incident.id(), new Entry(incident, entry.opened(), now, entry.anchors()), now);
        return Optional.of(incident);
    }

    /** Whether it ended so recently that it may be about to come back. */
    private boolean isSettling(Draft draft, long now) {
        Closure closure = draft.closure();
        return closure != null
                && !draft.isRecorded()
                && closure.reason() != Closure.Reason.MANUAL
                && now < closure.time().toEpochMilli() + tuning.settle().toMillis();
    }

    /** An event that a restarted collector lists again is dated by whole seconds, so its time moves a little. */
    private static boolean hasSameEssentials(Incident one, Incident other) {
        return one.status() == other.status()
                && one.nodes().equals(other.nodes())
                && one.count() == other.count()
                && Duration.between(one.firstSeen(), other.firstSeen()).abs().toMillis() < ROUNDING_MILLIS
                && Duration.between(one.lastSeen(), other.lastSeen()).abs().toMillis() < ROUNDING_MILLIS;
    }

    private static List<Object> headlines(Incident incident) {
        return List.of(
                incident.status(),
                incident.severity(),
                incident.nodesTotal(),
                incident.recoveredNodesTotal(),
                incident.workloadsTotal(),
                incident.symptomsTotal(),
                incident.trigger() != null,
                incident.labels());
    }

    private static List<Anchor> anchorsOf(Draft draft) {
        return draft.anchors().stream()
                .map(run -> new Anchor(run.key(), run.first()))
                .toList();
    }
}

package dev.faultline.analyzer.engine;

import static java.util.Objects.requireNonNull;

import dev.faultline.analyzer.signal.Finding;
import dev.faultline.analyzer.signal.Span;
import dev.faultline.schemas.Hashes;
import dev.faultline.schemas.incident.Closure;
import dev.faultline.schemas.observation.Place;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Forgets what can no longer change an incident, and sums up the old parts of one that goes on and on. */
final class Retirement {
    /** How late an observation may come and still be put in its place. */
    private static final long LATENESS_MILLIS = Duration.ofHours(1).toMillis();

    /** An incident keeps this many finished runs apart, and with them the names of their pods. */
    private static final int MOST_FINISHED = 500;

    private static final String SUMMARY = "earlier-";

    private final Knowledge knowledge;
    private final long before;
    private final long now;

    Retirement(Knowledge knowledge, Tuning tuning, long now) {
        this.knowledge = knowledge;
        this.now = now;
        before = now - LATENESS_MILLIS - tuning.flapWindow().toMillis();
    }

    void sweep(Diagnosis diagnosis) {
        Set<Run> kept = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Draft> lasting = diagnosis.drafts().stream().filter(this::lasts).toList();
        for (Draft draft : lasting) {
            kept.addAll(draft.runs());
            kept.addAll(draft.explainedRuns());
            Optional.ofNullable(draft.trigger()).ifPresent(kept::add);
        }
        Set<String> inUse = new HashSet<>(diagnosis.persistingProviders());
        for (Run run : diagnosis.runs()) {
            if (kept.contains(run) || run.stillStands() || isRecent(run)) {
                inUse.add(run.key());
            } else if (!Rivalry.isProvider(run)) {
                knowledge.forget(run);
            }
        }
        knowledge.forgetUnused(before, inUse, now);
        lasting.forEach(draft -> sumUp(draft, diagnosis.roots()));
    }

    /** An incident is forgotten whole or not at all, so that its counts never shrink. */
    private boolean lasts(Draft draft) {
        return draft.closure() == null
                || draft.runs().stream().anyMatch(run -> isRecent(run) || run.stillStands())
                || draft.explainedRuns().stream().anyMatch(this::isRecent);
    }

    private void sumUp(Draft draft, Map<Trouble, Trouble> roots) {
        Set<Run> anchors = Collections.newSetFromMap(new IdentityHashMap<>());
        anchors.addAll(draft.anchors());
        Map<String, List<Run>> finished = new TreeMap<>();
        Map<String, String> instances = new HashMap<>();
        int apart = 0;
        for (Trouble trouble : Stream.concat(draft.members().stream(), draft.explained().stream())
                .toList()) {
            // What is explained is summed up only within the reach of one trouble, which then explains the sum too.
            Run owner = roots.containsKey(trouble) ? roots.get(trouble).opening() : draft.opening();
            for (Run run : trouble.runs()) {
                if (isFinished(run) && (isSummary(run) || !anchors.contains(run))) {
                    String instance = SUMMARY + Hashes.of(owner.key(), owner.first());
                    String key = summaryOf(List.of(run), instance).key();
                    finished.computeIfAbsent(key, absent -> new ArrayList<>()).add(run);
                    instances.put(key, instance);
                    apart += isSummary(run) ? 0 : 1;
                }
            }
        }
        if (apart > MOST_FINISHED) {
            finished.values().forEach(runs -> runs.forEach(knowledge::forget));
            finished.forEach(
                    (key, runs) -> knowledge.restore(summaryOf(runs, requireNonNull(instances.get(key))), before - 1));
        }
    }

    /** One finding in place of many that differ only in their pods. It keeps their closure as a dismissal does. */
    private static Finding summaryOf(List<Run> runs, String instance) {
        Run first = Collections.min(runs, Run.ORDER);
        Span span = first.example()
                .stretched(runs.stream().mapToLong(Run::last).max().orElseThrow(), Counts.of(runs));
        Place place = Place.ofWorkload(first.place().namespace(), first.place().workload())
                .withNode(first.place().node());
        Closure closure = requireNonNull(Run.closureOf(runs));
        Instant end = Instant.ofEpochMilli(Math.max(span.last(), closure.time().toEpochMilli()));
        return first.finding()
                .moved(place, instance, List.of(span), new Closure(closure.reason(), end, closure.note()));
    }

    private boolean isFinished(Run run) {
        return !run.isOpen() && !run.stillStands() && !isRecent(run) && !run.isRecorded() && !Rivalry.isProvider(run);
    }

    private static boolean isSummary(Run run) {
        String instance = run.finding().instance();
        return instance != null && instance.startsWith(SUMMARY);
    }

    private boolean isRecent(Run run) {
        if (run.isRecorded()) {
            return run.touched() >= before;
        }
        // A backlog's old lines are kept for a while after they arrive, unless their finding has moved on since.
        boolean newest = run.last() == run.finding().last();
        return (run.isOpen() ? run.last() : run.end()) >= before || (newest && run.touched() >= before);
    }
}

package dev.faultline.analyzer.engine;

import dev.faultline.schemas.incident.Closure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Forgets what can no longer change an incident, so that state follows the cluster's troubles and not its age. */
final class Retirement {
    /** How late an observation may come and still be put in its place. */
    static final long LATENESS_MILLIS = Duration.ofHours(1).toMillis();

    private Retirement() {}

    static void sweep(Knowledge knowledge, Diagnosis diagnosis, Tuning tuning, long now) {
        long before = now - LATENESS_MILLIS - tuning.flapWindow().toMillis();
        Set<Run> kept = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Draft draft : diagnosis.drafts()) {
            List<Run> runs = new ArrayList<>(draft.runs());
            runs.addAll(draft.explainedRuns());
            Closure closure = draft.closure();
            // An incident is forgotten whole or not at all, so that its counts never shrink.
            if (closure == null
                    || runs.stream().anyMatch(run -> isRecent(run, before))
                    || draft.runs().stream().anyMatch(Run::stillStands)) {
                kept.addAll(runs);
                Optional.ofNullable(draft.trigger()).ifPresent(kept::add);
            }
        }
        Set<String> inUse = new HashSet<>();
        for (Run run : diagnosis.runs()) {

            if (kept.contains(run) || run.stillStands() || isRecent(run, before)) {
                inUse.add(run.key());
            } else if (!Rivalry.isProvider(run)) {
                knowledge.forget(run);
            }
        }
        inUse.addAll(diagnosis.persistingProviders());
        knowledge.forgetUnused(before, inUse);
    }

    private static boolean isRecent(Run run, long before) {
        if (run.isRecorded()) {
            return run.touched() >= before;
        }
        // A backlog's old lines are kept for a while after they arrive, unless their finding has moved on since.
        boolean newest = run.last()
                == run.finding().spans().get(run.finding().spans().size() - 1).last();
        return (run.isOpen() ? run.last() : run.end()) >= before || (newest && run.touched() >= before);
    }
}

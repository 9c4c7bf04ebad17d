package dev.faultline.analyzer.engine;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.faultline.schemas.incident.Closure;
import dev.faultline.schemas.incident.Moment;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;

/** The moments of an incident, in order. */
final class Timeline {
    private Timeline() {}

    static List<Moment> of(Draft draft, List<String> recoveredNodes) {
        List<Moment> moments = new ArrayList<>();
        Run trigger = draft.trigger();
        if (trigger != null) {
            // An undated change has only its input's anchor for a time, which may be after the onset.
            long time = trigger.finding().undated()
                    ? Math.min(trigger.first(), draft.opening().first())
                    : trigger.first();
            moments.add(moment(time, "trigger", trigger.condition().title(), trigger));
        }
        Run opening = draft.opening();
        moments.add(moment(opening.first(), "onset", draft.cause().title(), opening));
        Set<String> symptoms = new HashSet<>();
        draft.explainedRuns().stream()
                .filter(run -> symptoms.add(run.condition().id()))
                .forEach(run -> moments.add(
                        moment(run.first(), "symptom", run.condition().title(), run)));
        Set<String> recovered = new HashSet<>(recoveredNodes);
        draft.runs().stream()
                .filter(run -> run.place().node() != null)
                .collect(groupingBy(run -> requireNonNull(run.place().node()), TreeMap::new, toList()))
                .forEach((node, runs) -> {
                    if (!node.equals(opening.place().node())) {
                        moments.add(moment(runs.get(0).first(), "node-affected", node + " is affected", runs.get(0)));
                    }
                    Closure closure = Run.closureOf(runs);
                    if (closure != null && recovered.contains(node)) {
                        moments.add(new Moment(closure.time(), "node-recovered", node + " has recovered", node));
                    }
                });
        moments.sort(comparing(Moment::time));
        return moments;
    }

    private static Moment moment(long time, String kind, String text, Run run) {
        return new Moment(Instant.ofEpochMilli(time), kind, text, run.place().node());
    }
}

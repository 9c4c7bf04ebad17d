package dev.faultline.analyzer.engine;

import static java.util.stream.Collectors.toCollection;

import dev.faultline.analyzer.rules.Condition;
import dev.faultline.schemas.incident.Closure;
import java.util.List;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * An incident as the knowledge now shows it, before it has an identity.
 *
 * @param members the troubles of the root cause, by onset
 * @param explained the troubles that they explain
 */
record Draft(
        List<Trouble> members,
        List<Trouble> explained,
        @Nullable Run trigger) {
    Run opening() {
        return members.get(0).opening();
    }

    Condition cause() {
        return opening().condition();
    }

    List<Run> runs() {
        return runsOf(members);
    }

    List<Run> explainedRuns() {
        return runsOf(explained);
    }

    boolean isRecorded() {
        return members.stream().allMatch(Trouble::isRecorded);
    }

    /** Why it is over, or null. Quiet closes nothing while something that the cause explains goes on. */
    @Nullable
    Closure closure() {
        Closure own = Run.closureOf(runs());
        if (own == null || own.reason() != Closure.Reason.QUIET || explained.isEmpty()) {
            return own;
        }
        Closure symptoms = Run.closureOf(explainedRuns());
        if (symptoms == null) {
            return null;
        }
        return symptoms.time().isAfter(own.time()) ? symptoms : own;
    }

    static SortedSet<String> nodesOf(List<Run> runs) {
        return runs.stream()
                .map(run -> run.place().node())
                .filter(Objects::nonNull)
                .collect(toCollection(TreeSet::new));
    }

    private static List<Run> runsOf(List<Trouble> troubles) {
        return troubles.stream()
                .flatMap(trouble -> trouble.runs().stream())
                .sorted(Run.ORDER)
                .toList();
    }
}

package dev.faultline.analyzer.engine;

import static java.util.stream.Collectors.toCollection;

import dev.faultline.analyzer.rules.Condition;
import dev.faultline.schemas.incident.Closure;
import java.util.List;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** An incident as the knowledge now shows it, before it has an identity. */
final class Draft {
    private static final int MOST_ANCHORS = 32;

    private final List<Trouble> members;
    private final List<Trouble> explained;
    private final @Nullable Run trigger;
    private final List<Run> runs;
    private final List<Run> explainedRuns;
    private final @Nullable Closure closure;

    /**
     * @param members the troubles of the root cause, by onset
     * @param explained the troubles that they explain
     */
    Draft(List<Trouble> members, List<Trouble> explained, @Nullable Run trigger) {
        this.members = members;
        this.explained = explained;
        this.trigger = trigger;
        runs = runsOf(members);
        explainedRuns = runsOf(explained);
        closure = closureOf(runs, explainedRuns);
    }

    List<Trouble> members() {
        return members;
    }

    List<Trouble> explained() {
        return explained;
    }

    @Nullable
    Run trigger() {
        return trigger;
    }

    Run opening() {
        return members.get(0).opening();
    }

    Condition cause() {
        return opening().condition();
    }

    List<Run> runs() {
        return runs;
    }

    List<Run> explainedRuns() {
        return explainedRuns;
    }

    /** The runs by which it is recognised in a later diagnosis. */
    List<Run> anchors() {
        return members.stream().limit(MOST_ANCHORS).map(Trouble::opening).toList();
    }

    boolean isRecorded() {
        return members.stream().allMatch(Trouble::isRecorded);
    }

    /** Why it is over, or null. */
    @Nullable
    Closure closure() {
        return closure;
    }

    static SortedSet<String> nodesOf(List<Run> runs) {
        return runs.stream()
                .map(run -> run.place().node())
                .filter(Objects::nonNull)
                .collect(toCollection(TreeSet::new));
    }

    /** Quiet closes nothing while something that the cause explains goes on. */
    private static @Nullable Closure closureOf(List<Run> runs, List<Run> explainedRuns) {
        Closure own = Run.closureOf(runs);
        if (own == null || own.reason() != Closure.Reason.QUIET || explainedRuns.isEmpty()) {
            return own;
        }
        Closure symptoms = Run.closureOf(explainedRuns);
        if (symptoms == null) {
            return null;
        }
        return symptoms.time().isAfter(own.time()) ? symptoms : own;
    }

    private static List<Run> runsOf(List<Trouble> troubles) {
        return troubles.stream()
                .flatMap(trouble -> trouble.runs().stream())
                .sorted(Run.ORDER)
                .toList();
    }
}

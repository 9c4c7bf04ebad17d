package dev.faultline.analyzer.engine;

import dev.faultline.analyzer.signal.Finding;
import dev.faultline.analyzer.signal.Keys;
import dev.faultline.schemas.incident.Closure;
import dev.faultline.schemas.incident.Scope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One failure is often logged several times, and only some of the lines name the pod. No step can clear the others, so
 * they end with the runs that a step can clear. So does a crowd.
 */
final class Echoes {
    private static final long ALONGSIDE_MILLIS = 30_000;

    private Echoes() {}

    static List<Run> close(List<Run> runs) {
        Map<String, List<Run>> originals = new HashMap<>();
        boolean crowded = runs.stream().anyMatch(run -> Crowds.isCrowd(run.finding()));
        for (Run run : runs) {
            if (!isEcho(run)) {
                originals
                        .computeIfAbsent(onNode(run), site -> new ArrayList<>())
                        .add(run);
            }
            if (!isEcho(run) && crowded) {
                originals
                        .computeIfAbsent(inWorkload(run), site -> new ArrayList<>())
                        .add(run);
            }
        }
        return runs.stream()
                .map(run -> isEcho(run)
                        ? close(
                                run,
                                originals.getOrDefault(
                                        Crowds.isCrowd(run.finding())
                                                        && run.place().workload() != null
                                                ? inWorkload(run)
                                                : onNode(run),
                                        List.of()))
                        : run)
                .toList();
    }

    private static Run close(Run echo, List<Run> originals) {
        List<Run> alongside = originals.stream()
                .filter(run ->
                        run.first() <= echo.last() + ALONGSIDE_MILLIS && run.end() >= echo.last() - ALONGSIDE_MILLIS)
                .toList();
        Closure closure = Run.closureOf(alongside);
        return closure != null && closure.time().toEpochMilli() < echo.end() ? echo.closedBy(closure) : echo;
    }

    private static boolean isEcho(Run run) {
        return Crowds.isCrowd(run.finding())
                || isLeftOver(run)
                || (run.place().pod() == null
                        && run.place().workload() == null
                        && !run.isStanding()
                        && !run.finding().undated());
    }

    /** The kubelet collects a sandbox long after its pod has gone, when no step of that pod can clear a failure. */
    private static boolean isLeftOver(Run run) {
        Finding finding = run.finding();
        return !finding.sandboxes().isEmpty()
                && finding.place().pod() == null
                && finding.place().podUid() == null
                && !run.isRecorded()
                && run.condition().scope() != Scope.WORKLOAD
                && (run.isOpen() || run.closedFor(Closure.Reason.QUIET));
    }

    private static String inWorkload(Run run) {
        return Keys.of(
                run.condition().id(), run.place().namespace(), run.place().workload());
    }

    private static String onNode(Run run) {
        return Keys.of(run.condition().id(), run.place().node());
    }
}

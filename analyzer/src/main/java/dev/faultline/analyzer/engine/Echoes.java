package dev.faultline.analyzer.engine;

import static java.util.stream.Collectors.groupingBy;

import dev.faultline.analyzer.signal.Keys;
import dev.faultline.schemas.incident.Closure;
import java.util.List;
import java.util.Map;

/**
 * One failure is often logged several times, and only some of the lines name the pod. No step can clear the others, so
 * they end with the runs that a step can clear.
 */
final class Echoes {
    private static final long ALONGSIDE_MILLIS = 30_000;

    private Echoes() {}

    static List<Run> close(List<Run> runs) {
        Map<String, List<Run>> originals =
                runs.stream().filter(run -> !isEcho(run)).collect(groupingBy(Echoes::site));
        return runs.stream()
                .map(run -> isEcho(run) ? close(run, originals.getOrDefault(site(run), List.of())) : run)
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
        return run.place().pod() == null
                && run.place().workload() == null
                && !run.isStanding()
                && !run.finding().undated();
    }

    private static String site(Run run) {
        return Keys.of(run.condition().id(), run.place().node());
    }
}

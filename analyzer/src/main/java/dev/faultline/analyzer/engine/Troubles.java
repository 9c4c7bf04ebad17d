package dev.faultline.analyzer.engine;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.faultline.analyzer.rules.Condition;
import dev.faultline.analyzer.signal.Keys;
import dev.faultline.analyzer.signal.Milestone;
import dev.faultline.analyzer.signal.Subject;
import dev.faultline.schemas.incident.Closure;
import dev.faultline.schemas.incident.Scope;
import dev.faultline.schemas.observation.Place;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/** Joins runs into troubles, and judges each against its thresholds and its hold. */
final class Troubles {
    private static final long BEFORE_JOINING_MILLIS = Duration.ofMinutes(2).toMillis();

    /** Files often hold stale warnings. One that has cleared is worth telling only if it went on for this long, or if its
     * rule, and not just its cause, has no hold. */
    private static final long PAST_MILLIS = Duration.ofMinutes(1).toMillis();

    private final Knowledge knowledge;
    private final Tuning tuning;
    private final long now;

    Troubles(Knowledge knowledge, Tuning tuning, long now) {
        this.knowledge = knowledge;
        this.tuning = tuning;
        this.now = now;
    }

    List<Trouble> of(List<Run> runs) {
        List<Trouble> troubles = new ArrayList<>();
        runs.stream()
                .filter(run -> run.condition().kind() != Condition.Kind.CHANGE)
                .filter(run -> run.isOpen() || !isPassingThrough(run))
                .collect(groupingBy(run -> isPassingThrough(run) ? run.key() : site(run), TreeMap::new, toList()))
                .values()
                .forEach(site -> spells(site).forEach(spell -> troubles.add(new Trouble(spell, standingOf(spell)))));
        troubles.sort(comparing(Trouble::opening, Run.ORDER));
        return troubles;
    }

    /** Until it has lasted by itself it joins no other run, and if it ends sooner it was no trouble. */
    private boolean isPassingThrough(Run run) {
        if (!run.proof().eachObject() || run.isRecorded()) {
            return false;
        }
        List<Run> alone = List.of(run);
        return lastedUntil(alone, true) - run.first()
                < Math.max(run.proof().lasting().toMillis(), holdOf(alone));
    }

    private static String site(Run run) {
        Place place = run.place();
        String site = Keys.of(run.condition().id(), run.finding().variant(), place.node());
        return run.condition().scope() == Scope.WORKLOAD ? Keys.of(site, place.namespace(), place.workload()) : site;
    }

    /** Stretches in which the condition never let up for longer than a recovery takes to settle. */
    private List<List<Run>> spells(List<Run> runs) {
        List<List<Run>> spells = new ArrayList<>();
        long reached = Long.MIN_VALUE;
        for (Run run : runs) {
            if (run.first() - tuning.settle().toMillis() > reached) {
                spells.add(new ArrayList<>());
            }
            spells.get(spells.size() - 1).add(run);
            reached = Math.max(reached, run.end());
        }
        return spells;
    }

    private Trouble.Standing standingOf(List<Run> spell) {
        List<Run> proof = spell.stream().collect(groupingBy(run -> run.finding().rule())).values().stream()
                .filter(alike -> alike.get(0)
                        .proof()
                        .isMetBy(
                                Counts.of(alike),
                                lastedUntil(alike, false) - alike.get(0).first()))
                .flatMap(List::stream)
                .sorted(Run.ORDER)
                .toList();
        if (proof.isEmpty()) {
            return Trouble.Standing.UNPROVEN;
        }
        boolean failingWhenFilesEnded = proof.stream()
                .anyMatch(run -> run.isRecorded() && (run.isOpen() || run.closedFor(Closure.Reason.MANUAL)));
        boolean clearedInFiles = proof.stream()
                .allMatch(run -> run.isRecorded()
                        && !run.closedFor(Closure.Reason.QUIET)
                        && !Duration.ZERO.equals(run.proof().hold()));
        long hold = Math.max(holdOf(proof), clearedInFiles ? PAST_MILLIS : 0);
        return failingWhenFilesEnded || lastedUntil(proof, true) - proof.get(0).first() >= hold
                ? Trouble.Standing.MATURE
                : Trouble.Standing.HELD;
    }

    /** How far the evidence reaches. A state lasts until it is replaced; a line says nothing about what came after it. */
    private long lastedUntil(List<Run> runs, boolean trustOnce) {
        return runs.stream()
                .mapToLong(run -> {
                    boolean lasts =
                            run.isStanding() || (trustOnce && run.proof().once());
                    return !lasts || (run.isRecorded() && run.isOpen())
                            ? run.last()
                            : run.isOpen() ? Math.max(run.last(), now) : run.end();
                })
                .max()
                .orElseThrow();
    }

    private long holdOf(List<Run> proof) {
        long hold = proof.stream()
                .mapToLong(run -> requireNonNullElse(
                                run.proof().hold(), run.condition().hold())
                        .toMillis())
                .min()
                .orElseThrow();
        Run opening = proof.get(0);
        long joiningHold = tuning.joiningHold().toMillis();
        Subject node = Subject.node(opening.place().node());
        Long joined = knowledge.passed(node, List.of(Milestone.JOINED)).floor(opening.first() + BEFORE_JOINING_MILLIS);
        Long ready = knowledge.passed(node, List.of(Milestone.READY)).lower(opening.first());
        boolean joining =
                joined != null && joined >= opening.first() - joiningHold && (ready == null || ready < joined);
        return hold > 0 && joining ? Math.max(hold, joiningHold) : hold;
    }
}

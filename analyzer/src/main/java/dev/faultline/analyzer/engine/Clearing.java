package dev.faultline.analyzer.engine;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import dev.faultline.analyzer.rules.Condition;
import dev.faultline.analyzer.signal.Finding;
import dev.faultline.analyzer.signal.Heard;
import dev.faultline.analyzer.signal.Milestone;
import dev.faultline.analyzer.signal.Subject;
import dev.faultline.schemas.incident.Closure;
import dev.faultline.schemas.incident.Scope;
import dev.faultline.schemas.observation.Place;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Everything that can end one finding's runs. */
final class Clearing {
    /** Errors about an object trail its removal. */
    private static final long TRAILING_MILLIS = 30_000;
    /** A listing in a file may have been filtered, so it clears only what has been silent for longer than a back-off. */
    private static final long LISTING_MILLIS = Duration.ofMinutes(6).toMillis();
    /** These cannot be undone, so they clear even a failure that has no date. */
    private static final Set<String> FINAL_STEPS = Set.of("scheduled", "bound");

    private static final Set<String> POD_STEPS =
            Set.of("scheduled", "mounted", "sandbox", "image", "started", "pod-ready");

    private final Finding finding;
    private final Condition condition;
    private final Heard heard;
    private final NavigableSet<Long> recoveries = new TreeSet<>();
    private final NavigableSet<Long> removals = new TreeSet<>();
    private final NavigableSet<Long> sightings = new TreeSet<>();
    private final NavigableSet<Long> absences = new TreeSet<>();

    Clearing(Finding finding, Condition condition, Place place, Knowledge knowledge) {
        this.finding = finding;
        this.condition = condition;
        heard = knowledge.heardOn(finding.channel());
        if (finding.undated()) {
            List<String> steps =
                    condition.clearedBy().stream().filter(FINAL_STEPS::contains).toList();
            if (!isStanding()
                    && subjects(place).stream()
                            .anyMatch(
                                    subject -> !knowledge.passed(subject, steps).isEmpty())) {
                finding.spans().forEach(span -> recoveries.add(span.last()));
            }
            return;
        }
        // A file's table row may say less than its describe output does, so only a live state replaces the last whole.
        boolean replacedByNextState = isStanding() && !finding.channel().recorded();
        if (replacedByNextState) {
            recoveries.addAll(knowledge.passed(requireNonNull(finding.subject()), List.of(Milestone.SEEN)));
        }
        for (Subject subject : subjects(place)) {
            recoveries.addAll(knowledge.passed(subject, replacedByNextState ? List.of() : condition.clearedBy()));
            removals.addAll(knowledge.passed(subject, List.of(Milestone.GONE)));
            sightings.addAll(knowledge.passed(subject, List.of(Milestone.SEEN)));
        }
        if (place.node() != null) {
            removals.addAll(knowledge.passed(Subject.node(place.node()), List.of(Milestone.GONE)));
        }
        if (place.node() != null && condition.scope() == Scope.NODE && !replacedByNextState) {
            // A running pod that complained about its node passes no step when the node recovers.
            List<String> nodeSteps = condition.clearedBy().stream()
                    .filter(step -> !POD_STEPS.contains(step))
                    .toList();
            recoveries.addAll(knowledge.passed(Subject.node(place.node()), nodeSteps));
        }
        findAbsences(place, knowledge);
    }

    /** What ended a run that was last seen at {@code last}, before it was seen again at {@code next}. */
    @Nullable
    Closure between(long last, long next) {
        List<Closure> closures = new ArrayList<>();
        add(closures, Closure.Reason.RECOVERED, isStanding() ? recoveries.higher(last) : recoveries.ceiling(last));
        add(closures, Closure.Reason.GONE, removals.ceiling(last));
        Long earlierRemoval = removals.lower(last);
        // A StatefulSet's next pod has the same name, and its errors are its own.
        if (earlierRemoval != null
                && earlierRemoval >= last - TRAILING_MILLIS
                && sightings.higher(earlierRemoval) == null) {
            add(closures, Closure.Reason.GONE, last);
        }
        add(
                closures,
                Closure.Reason.GONE,
                absences.higher(last + (finding.channel().recorded() ? LISTING_MILLIS : 0)));
        if (!isStanding() && !finding.undated()) {
            heard.heardFor(last, condition.quiet().toMillis())
                    .ifPresent(time -> add(closures, Closure.Reason.QUIET, time));
        }
        Closure dismissal = finding.dismissal();
        if (dismissal != null && !isStanding() && dismissal.time().toEpochMilli() >= last) {
            closures.add(dismissal);
        }
        return closures.stream()
                .filter(closure -> closure.time().toEpochMilli() < next)
                .min(comparing(Closure::time))
                .orElse(null);
    }

    private void findAbsences(Place place, Knowledge knowledge) {
        if (!finding.channel().recorded()) {
            subjects(place).stream()
                    .filter(subject -> !subject.name().isEmpty())
                    .forEach(subject -> absences.addAll(knowledge.absent(subject)));
            if (place.node() != null) {
                absences.addAll(knowledge.absent(Subject.node(place.node())));
            }
        } else if (place.pod() != null) {
            knowledge.passed(Subject.namespace(place.namespace()), List.of(Milestone.LISTED)).stream()
                    .filter(listed -> sightings.ceiling(listed - LISTING_MILLIS) == null)
                    .forEach(absences::add);
        }
    }

    private boolean isStanding() {
        return finding.nature() == Finding.Nature.STATE;
    }

    private Set<Subject> subjects(Place place) {
        Set<Subject> subjects = new HashSet<>();
        subjects.add(Subject.of(place));
        if (place.podUid() != null) {
            subjects.add(Subject.podUid(place.podUid()));
        }
        if (finding.subject() != null) {
            subjects.add(finding.subject());
        }
        return subjects;
    }

    private static void add(List<Closure> closures, Closure.Reason reason, @Nullable Long time) {
        if (time != null) {
            closures.add(new Closure(reason, Instant.ofEpochMilli(time), null));
        }
    }
}

package dev.faultline.analyzer.engine;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import dev.faultline.analyzer.rules.Condition;
import dev.faultline.analyzer.signal.Finding;
import dev.faultline.analyzer.signal.Heard;
import dev.faultline.analyzer.signal.Milestone;
import dev.faultline.analyzer.signal.Subject;
import dev.faultline.schemas.incident.Closure;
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

    private final Finding finding;
    private final Condition condition;
    private final Heard heard;
    private final NavigableSet<Long> recoveries = new TreeSet<>();
    private final NavigableSet<Long> removals = new TreeSet<>();
    private final NavigableSet<Long> absences = new TreeSet<>();

    Clearing(Finding finding, Condition condition, Place place, Knowledge knowledge) {
        this.finding = finding;
        this.condition = condition;
        heard = knowledge.heardOn(finding.channel());
        if (finding.undated()) {
            return;
        }
        // A file's table row may say less than its describe output does, so only a live state replaces the last whole.
        boolean replacedByNextState =
                finding.nature() == Finding.Nature.STATE && !finding.channel().recorded();
        if (replacedByNextState) {
            recoveries.addAll(knowledge.passed(requireNonNull(finding.subject()), List.of(Milestone.SEEN)));
        }
        for (Subject subject : subjects(place)) {
            recoveries.addAll(knowledge.passed(subject, replacedByNextState ? List.of() : condition.clearedBy()));
            removals.addAll(knowledge.passed(subject, List.of(Milestone.GONE)));
        }
        if (place.node() != null) {
            removals.addAll(knowledge.passed(Subject.node(place.node()), List.of(Milestone.GONE)));
        }
        if (place.pod() != null) {
            NavigableSet<Long> seen =
                    knowledge.passed(Subject.pod(place.pod(), place.namespace()), List.of(Milestone.SEEN));
            knowledge.passed(Subject.namespace(place.namespace()), List.of(Milestone.LISTED)).stream()
                    .filter(listed -> seen.ceiling(listed - LISTING_MILLIS) == null)
                    .forEach(absences::add);
        }
    }

    /** What ended a run that was last seen at {@code last}, before it was seen again at {@code next}. */
    @Nullable
    Closure between(long last, long next) {
        boolean standing = finding.nature() == Finding.Nature.STATE;
        List<Closure> closures = new ArrayList<>();
        add(closures, Closure.Reason.RECOVERED, standing ? recoveries.higher(last) : recoveries.ceiling(last));
        Long removal = removals.ceiling(last - TRAILING_MILLIS);
        add(closures, Closure.Reason.GONE, removal == null ? null : Math.max(removal, last));
        add(
                closures,
                Closure.Reason.GONE,
                absences.ceiling(standing && !finding.channel().recorded() ? last + 1 : last + LISTING_MILLIS));
        if (!standing && !finding.undated()) {
            heard.heardFor(last, condition.quiet().toMillis())
                    .ifPresent(time -> add(closures, Closure.Reason.QUIET, time));
        }
        Closure dismissal = finding.dismissal();
        if (dismissal != null && dismissal.time().toEpochMilli() >= last) {
            closures.add(dismissal);
        }
        return closures.stream()
                .filter(closure -> closure.time().toEpochMilli() < next)
                .min(comparing(Closure::time))
                .orElse(null);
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

package dev.faultline.analyzer.report;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.faultline.analyzer.diagnosis.ContextKeys;
import dev.faultline.analyzer.diagnosis.Counts;
import dev.faultline.analyzer.diagnosis.Derivation;
import dev.faultline.analyzer.diagnosis.Diagnosis;
import dev.faultline.analyzer.diagnosis.Episode;
import dev.faultline.analyzer.diagnosis.Interval;
import dev.faultline.analyzer.facts.FactStore;
import dev.faultline.analyzer.objects.ClusterView;
import dev.faultline.analyzer.objects.KnownObject;
import dev.faultline.analyzer.signal.Finding;
import dev.faultline.analyzer.signal.Span;
import dev.faultline.schemas.incident.Scope;
import dev.faultline.schemas.observation.Level;
import dev.faultline.schemas.observation.ObjectRef;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Picks the errors that most deserve to be read, among those that name no cause. */
public final class ErrorRanking {
    private static final int MOST_UNEXPLAINED = 5;
    private static final long PASSING_MILLIS = 30_000;
    private static final long HISTORY_MILLIS = Duration.ofMinutes(2).toMillis();
    private static final long CARRIED_ON_MILLIS = 5_000;
    private static final long RECENT_MILLIS = Duration.ofMinutes(5).toMillis();

    /** A container's last error can be this much older than the evidence of its crash. */
    private static final long BACK_OFF_MILLIS = Duration.ofMinutes(6).toMillis();

    private static final Pattern FATAL =
            Pattern.compile("^F\\d{4} |\\b(?:fatal|panic|crit(?:ical)?|emerg)\\b", Pattern.CASE_INSENSITIVE);

    private static final Comparator<Interval> LAST_SAID = Comparator.<Interval>comparingLong(
                    interval -> interval.latest().first())
            .thenComparingLong(interval -> interval.latest().sequence())
            .thenComparing(Interval::key);

    private ErrorRanking() {}

    /** The errors that are still going on and that no incident accounts for, by level, recency and repetition. */
    public static List<UnexplainedError> unexplained(Derivation derivation, FactStore facts) {
        boolean statesKnown = facts.objects().showsPods();
        long endOfFiles = facts.sources().endOfFiles();
        Set<String> quoted = derivation
                .diagnoses()
                .flatMap(diagnosis ->
                        lastErrorOf(Episode.leadOf(Diagnosis.intervalsOf(diagnosis.members())), derivation).stream())
                .map(interval -> interval.finding().variant())
                .collect(toSet());
        Collection<List<Interval>> templates = derivation
                .episodes()
                .filter(episode -> episode.condition().isCause() || episode.strength() != Episode.Strength.UNPROVEN)
                .filter(episode -> episode.closure() == null && (!statesKnown || isOfUnwellObject(episode, facts)))
                .filter(episode -> derivation
                                .diagnosisOf(episode)
                                .or(() -> derivation.diagnosisBehind(episode))
                                .isEmpty()
                        || (isOwnError(episode) && weightOf(episode.opening()) > 1))
                .flatMap(episode -> episode.intervals().stream())
                .filter(interval -> interval.isOpen()
                        && interval.condition().inspection().requires().tests().isEmpty())
                .filter(interval -> !isPassing(interval, facts) && (statesKnown || !isHistory(interval, endOfFiles)))
                .filter(interval -> !quoted.contains(interval.finding().variant()))
                .collect(groupingBy(interval -> requireNonNullElse(
                        interval.finding().variant(), interval.finding().rule())))
                .values();
        long end = templates.stream()
                .flatMap(List::stream)
                .mapToLong(Interval::last)
                .max()
                .orElse(0);
        Function<List<Interval>, Interval> latest = alike -> Collections.max(alike, LAST_SAID);
        Set<String> texts = new HashSet<>();
        return templates.stream()
                .sorted(Comparator.<List<Interval>>comparingInt(alike -> weightOf(latest.apply(alike)))
                        .thenComparing(alike -> latest.apply(alike).last() >= end - RECENT_MILLIS)
                        .thenComparing(alike -> Long.numberOfLeadingZeros(Counts.of(alike)), Comparator.reverseOrder())
                        .thenComparing(latest, LAST_SAID)
                        .reversed())
                .map(alike -> errorOf(latest.apply(alike), Counts.of(alike)))
                .filter(error -> texts.add(error.example().text()))
                .limit(MOST_UNEXPLAINED)
                .toList();
    }

    /** The deciding line of the failing workload's own log. */
    static Optional<Interval> lastErrorOf(Interval lead, Derivation derivation) {
        if (lead.condition().scope() != Scope.WORKLOAD || lead.place().workload() == null) {
            return Optional.empty();
        }
        return derivation.context(ContextKeys.errorsOf(lead.place())).stream()
                .filter(error -> !lead.input().followsObjects() || error.last() >= lead.first() - BACK_OFF_MILLIS)
                .filter(error -> weightOf(error) > 0)
                .max(Comparator.<Interval, Boolean>comparing(error -> lead.place()
                                                .container()
                                        == null
                                || error.place().container() == null
                                || lead.place().container().equals(error.place().container()))
                        .thenComparingInt(ErrorRanking::weightOf)
                        .thenComparing(LAST_SAID));
    }

    /** An error that came for a moment, after which its program carried on. */
    private static boolean isPassing(Interval interval, FactStore facts) {
        return weightOf(interval) < 2
                && interval.onsetKnown()
                && interval.last() - interval.first() < PASSING_MILLIS
                && facts.sources()
                        .listening(interval.finding().channel())
                        .covers(interval.last(), interval.last() + CARRIED_ON_MILLIS);
    }

    /** A node's or a system pod's line that is not fatal, and that stopped well before the whole logs beside it did. */
    private static boolean isHistory(Interval interval, long endOfFiles) {
        boolean ofSystem = interval.place().node() != null
                && (interval.place().pod() == null
                        || "kube-system".equals(interval.place().namespace()));
        return ofSystem
                && endOfFiles > Long.MIN_VALUE
                && interval.finding().nature() == Finding.Nature.LINE
                && weightOf(interval) < 2
                && (interval.finding().undated() || interval.last() < endOfFiles - HISTORY_MILLIS);
    }

    private static boolean isOwnError(Episode episode) {
        return episode.opening().finding().variant() != null
                && episode.opening().place().pod() != null;
    }

    /** Where every state is known, the errors of pods and nodes that are well are routine noise. */
    private static boolean isOfUnwellObject(Episode episode, FactStore facts) {
        ClusterView cluster = facts.latest();
        return episode.intervals().stream().anyMatch(interval -> {
            Optional<ObjectRef> object = interval.object()
                    .or(() -> Optional.ofNullable(interval.place().node()).map(ObjectRef::node));
            return (interval.finding().nature() == Finding.Nature.EVENT
                            && !interval.foreignKind().isEmpty())
                    || object.flatMap(cluster::get)
                            .filter(ErrorRanking::isUnwell)
                            .isPresent();
        });
    }

    private static boolean isUnwell(KnownObject object) {
        String status = requireNonNullElse(object.status(), "");
        return object.desired() == null
                ? status.startsWith("NotReady")
                : requireNonNullElse(object.ready(), 0) < object.desired()
                        && !Set.of("Succeeded", "Completed").contains(status);
    }

    /** From 0 for a warning in a log to 2 for a fatal line. Warning is the worst that an event can be. */
    private static int weightOf(Interval interval) {
        Span latest = interval.latest();
        if (interval.finding().variant() == null || interval.finding().nature() == Finding.Nature.EVENT) {
            return 1;
        }
        return !latest.details().containsKey(Span.LEVEL)
                ? 0
                : FATAL.matcher(latest.text()).find() ? 2 : 1;
    }

    private static UnexplainedError errorOf(Interval interval, long count) {
        boolean error = weightOf(interval) > 0 && interval.finding().nature() == Finding.Nature.LINE;
        String program = interval.finding().nature() == Finding.Nature.LINE
                ? interval.finding().channel().program()
                : null;
        return new UnexplainedError(
                error ? Level.ERROR : Level.WARNING,
                requireNonNullElse(program, ""),
                EvidenceList.of(interval, interval.latest(), count));
    }
}

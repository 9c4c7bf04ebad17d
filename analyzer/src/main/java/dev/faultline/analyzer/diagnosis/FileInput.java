package dev.faultline.analyzer.diagnosis;

import static java.util.Objects.requireNonNullElse;

import dev.faultline.analyzer.facts.FactStore;
import dev.faultline.analyzer.facts.Passes;
import dev.faultline.analyzer.facts.SubjectFacts;
import dev.faultline.analyzer.rules.Condition;
import dev.faultline.analyzer.rules.Steps;
import dev.faultline.analyzer.signal.Finding;
import dev.faultline.analyzer.signal.Listening;
import dev.faultline.analyzer.signal.Milestone;
import dev.faultline.analyzer.signal.ObjectFact;
import dev.faultline.analyzer.signal.Span;
import dev.faultline.analyzer.signal.Subject;
import dev.faultline.analyzer.state.Table;
import dev.faultline.schemas.incident.Closure;
import dev.faultline.schemas.incident.Scope;
import dev.faultline.schemas.observation.ObjectRef;
import dev.faultline.schemas.observation.Place;
import dev.faultline.schemas.observation.Relation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Observations that were read from files. Their latest object states outrank older and undated lines. */
record FileInput() implements InputKind {
    /** Files whose sender died are judged as they stand after this long. */
    private static final long ABANDONED_MILLIS = Duration.ofMinutes(10).toMillis();

    /** The kubelet backs off for five minutes, so a pod that has been silent for less may still be failing. */
    private static final long BACK_OFF_MILLIS = Duration.ofMinutes(6).toMillis();

    /** A list and a pod's last lines that are closer than this may have been taken in either order. */
    private static final long LISTING_MILLIS = 30_000;

    /** Lines that stopped this long before a healthy state are history, unless they have always come as seldom. */
    private static final long STALE_MILLIS = Duration.ofMinutes(2).toMillis();

    /** Files often hold stale warnings. One that has cleared is worth telling only if it went on for this long. */
    private static final long PAST_MILLIS = Duration.ofMinutes(1).toMillis();

    /** The API gives times in whole seconds, so a shorter span is no age. */
    private static final long SECOND_MILLIS = 1_000;

    private static final long LISTENING_MILLIS = Duration.ofMinutes(2).toMillis();

    @Override
    public boolean followsObjects() {
        return false;
    }

    /** A later line may clear an earlier one. */
    @Override
    public boolean isComplete(Table.Row<Finding> finding, FactStore facts) {
        return facts.sources().hasEnded(finding.value().channel().source())
                || facts.scheduler().hasReached(finding.touched() + ABANDONED_MILLIS);
    }

    @Override
    public List<Closure> endings(Clearing clearing, long last) {
        List<Closure> endings = new ArrayList<>();
        Finding finding = clearing.finding();
        if (clearing.isState()) {
            return endings;
        }
        Long healthy = healthyAt(clearing);
        if (finding.undated()) {
            boolean outranked = healthy != null
                    && (clearing.facts().objects().showsPods() || (saysItOnce(clearing) && isBesideWholeLog(clearing)));
            boolean undone = !clearing.passed(
                            Steps.finalAmong(clearing.condition().clearedBy()))
                    .isEmpty();
            Clearing.add(endings, Closure.Reason.RECOVERED, outranked || undone ? Long.valueOf(last) : null);
            return endings;
        }
        Clearing.add(endings, Closure.Reason.GONE, unlistedAt(clearing, last));
        if (clearing.place().namespace() != null) {
            ObjectRef namespace =
                    ObjectRef.of("Namespace", null, clearing.place().namespace());
            Clearing.add(
                    endings,
                    Closure.Reason.GONE,
                    firstWithout(namespace, listsOf(namespace, clearing, last), clearing));
        }
        long quiet = clearing.condition().quiet().toMillis();
        boolean ofWorkload = clearing.condition().scope() == Scope.WORKLOAD;
        // Controllers and the kubelet retry a workload's failure with pauses that at most double.
        long retried = ofWorkload
                        && finding.nature() == Finding.Nature.LINE
                        && clearing.place().container() == null
                ? Math.min(quiet, Math.max(BACK_OFF_MILLIS, 2 * longestPause(finding)))
                : quiet;
        if (ofWorkload && clearing.place().pod() == null && isDumpedAfter(last + quiet, clearing.facts())) {
            Clearing.add(endings, Closure.Reason.QUIET, last + quiet);
        }
        clearing.facts()
                .sources()
                .listening(finding.channel())
                .heardFor(last, retried)
                .ifPresent(time -> Clearing.add(endings, Closure.Reason.QUIET, time));
        long stale = saysItOnce(clearing) ? quiet : Math.min(quiet, Math.max(STALE_MILLIS, 2 * longestPause(finding)));
        if (healthy != null && healthy >= last + stale) {
            Clearing.add(endings, Closure.Reason.QUIET, last + stale);
        }
        return endings;
    }

    @Override
    public @Nullable Closure confirm(Closure closure, Clearing clearing, long settlesAt, long longestPause) {
        boolean betweenRestarts = closure.reason() != Closure.Reason.GONE
                && closure.reason() != Closure.Reason.MANUAL
                && clearing.restartPeriod() > 0
                && clearing.passed(List.of(Milestone.SEEN)).ceiling(settlesAt) == null;
        long end = closure.time().toEpochMilli();
        Listening log = clearing.facts().sources().listening(clearing.finding().channel());
        boolean mayComeBack = closure.reason() == Closure.Reason.RECOVERED
                && clearing.place().pod() == null
                && longestPause > 0
                && log.covers(end - longestPause, end)
                && !log.covers(end, end + longestPause)
                && healthyAt(clearing) == null;
        return betweenRestarts || mayComeBack ? null : closure;
    }

    @Override
    public boolean sawOnset(Finding finding, long first, FactStore facts) {
        return !finding.undated()
                && facts.sources().listening(finding.channel()).covers(first - LISTENING_MILLIS, first);
    }

    /** The hold is waived for what is still failing at the end. Only a rule with no hold of its own tells of a brief fault. */
    @Override
    public long holdMillis(List<Interval> proof, long hold) {
        // Healthy objects pass through such a state too, so it counts by its age where the file gives one.
        if (proof.stream()
                .allMatch(interval ->
                        interval.proof().eachObject() && interval.last() - interval.first() >= SECOND_MILLIS)) {
            return hold;
        }
        if (proof.stream().anyMatch(interval -> interval.isOpen() || interval.closedFor(Closure.Reason.MANUAL))) {
            return 0;
        }
        boolean cleared = proof.stream()
                .allMatch(interval -> !interval.closedFor(Closure.Reason.QUIET)
                        && !Duration.ZERO.equals(interval.proof().hold()));
        return Math.max(hold, cleared ? PAST_MILLIS : 0);
    }

    @Override
    public long waitMillis(long live) {
        return 0;
    }

    /** Only a recovery parts two stretches; silence does not. */
    @Override
    public long reopensUntil(Closure closure, long end, Duration flapWindow) {
        return closure.reason() == Closure.Reason.QUIET ? Long.MAX_VALUE : end + flapWindow.toMillis();
    }

    @Override
    public long slackMillis() {
        return BACK_OFF_MILLIS;
    }

    /** Events do not say what a pod mounts, but a claim is named after its pod or workload, or is the only one failing. */
    @Override
    public List<Episode> guessRelated(List<Relation.Type> path, Episode effect, Supplier<List<Episode>> causes) {
        Place pod = effect.opening().place();
        if (!path.equals(List.of(Relation.Type.MOUNTS))
                || !effect.opening().foreignKind().isEmpty()) {
            return List.of();
        }
        List<Episode> claims = causes.get().stream()
                .filter(cause -> cause.opening().foreignKind().equals("PersistentVolumeClaim"))
                .filter(cause -> CauseIndex.fit(cause.opening().place().namespace(), pod.namespace()))
                .toList();
        List<Episode> named = claims.stream()
                .filter(claim -> pod.workload() != null
                        && String.valueOf(claim.opening().place().workload()).contains(pod.workload()))
                .toList();
        return named.isEmpty() && claims.size() == 1 ? claims : named;
    }

    @Override
    public boolean isRecent(Interval interval, long before) {
        return interval.touched() >= before;
    }

    /** Whether the cluster's whole state was taken later, which would show a fault that had lasted. */
    private static boolean isDumpedAfter(long time, FactStore facts) {
        return facts.objects().showsPods()
                && facts.subjects()
                                .passesOf(Subject.everyOne(ObjectRef.POD, null))
                                .latest(Milestone.LISTED)
                        >= time;
    }

    /** Such a line is part of a capture. Otherwise someone has picked it, and the node's state with it, to show a fault. */
    private static boolean isBesideWholeLog(Clearing clearing) {
        return !clearing.facts()
                .sources()
                .listening(clearing.finding().channel())
                .periods()
                .isEmpty();
    }

    /** A long quiet period is how a cause says that its program does not repeat itself, and that no state shows it. */
    private static boolean saysItOnce(Clearing clearing) {
        return clearing.condition().scope() != Scope.WORKLOAD
                && clearing.condition().quiet().compareTo(Condition.USUAL_QUIET) > 0;
    }

    /** When the state of what the finding is about was last seen, if it was healthy then. */
    private static @Nullable Long healthyAt(Clearing clearing) {
        FactStore facts = clearing.facts();
        Place place = clearing.place();
        if (place.pod() != null) {
            Passes pod = facts.subjects().passesOf(Subject.pod(place.pod(), place.namespace()));
            if (!pod.of(Milestone.SEEN).isEmpty()) {
                return healthyAt(pod, Steps.POD_READY);
            }
        }
        if (clearing.condition().scope() == Scope.WORKLOAD
                && (place.workload() != null || !facts.objects().showsPods())) {
            return null;
        }
        List<Subject> nodes = clearing.node()
                .map(List::of)
                .orElseGet(() -> facts.objects().under(Subject.everyOne(ObjectRef.NODE, null)).stream()
                        .map(ObjectFact::subject)
                        .toList());
        List<Long> times = nodes.stream()
                .map(node -> healthyAt(facts.subjects().passesOf(node), Steps.NODE_READY))
                .toList();
        return times.isEmpty() || times.stream().anyMatch(Objects::isNull) ? null : Collections.max(times);
    }

    private static @Nullable Long healthyAt(Passes object, List<String> ready) {
        long seen = object.latest(Milestone.SEEN);
        return seen > Long.MIN_VALUE && object.latest(ready) >= seen ? Long.valueOf(seen) : null;
    }

    /** A whole list proves that an object is gone. A table of pods may have been filtered, so it needs silence too. */
    private static @Nullable Long unlistedAt(Clearing clearing, long last) {
        SubjectFacts subjects = clearing.facts().subjects();
        Place place = clearing.place();
        ObjectRef object = place.pod() != null
                ? ObjectRef.of(ObjectRef.POD, place.namespace(), place.pod())
                : clearing.finding().object();
        if (object == null) {
            boolean unknownPod =
                    clearing.finding().isOfPod() && clearing.condition().scope() == Scope.WORKLOAD;
            return unknownPod && clearing.facts().objects().showsPods()
                    ? subjects.listings(ObjectRef.POD, "", false).ceiling(last + BACK_OFF_MILLIS)
                    : null;
        }
        NavigableSet<Long> lists = listsOf(object, clearing, last);
        if (place.pod() != null) {
            lists.addAll(subjects.passesOf(Subject.namespace(place.namespace()))
                    .of(Milestone.LISTED)
                    .tailSet(last + BACK_OFF_MILLIS, false));
        }
        return firstWithout(object, lists, clearing);
    }

    /** The whole lists of the object's kind that were surely taken after the time. */
    private static NavigableSet<Long> listsOf(ObjectRef object, Clearing clearing, long time) {
        return new TreeSet<>(clearing.facts()
                .subjects()
                .listings(object.kind(), requireNonNullElse(object.namespace(), ""), false)
                .tailSet(time + (clearing.finding().nature() == Finding.Nature.LINE ? LISTING_MILLIS : 0)));
    }

    private static @Nullable Long firstWithout(ObjectRef object, NavigableSet<Long> lists, Clearing clearing) {
        return lists.higher(
                clearing.facts().subjects().passesOf(Subject.of(object)).latest(Milestone.SEEN) + BACK_OFF_MILLIS);
    }

    private static long longestPause(Finding finding) {
        List<Span> spans = finding.spans();
        if (finding.nature() == Finding.Nature.EVENT) {
            Span latest = spans.get(spans.size() - 1);
            return (latest.last() - spans.get(0).first()) / Math.max(1, latest.count() - 1);
        }
        long longest = 0;
        for (int i = 1; i < spans.size(); i++) {
            long pause = spans.get(i).first() - spans.get(i - 1).last();
            longest = pause <= Condition.USUAL_QUIET.toMillis() ? Math.max(longest, pause) : longest;
        }
        return longest;
    }
}

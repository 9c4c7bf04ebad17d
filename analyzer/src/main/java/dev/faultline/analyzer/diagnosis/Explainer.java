package dev.faultline.analyzer.diagnosis;

import dev.faultline.analyzer.facts.FactStore;
import dev.faultline.analyzer.objects.ClusterView;
import dev.faultline.analyzer.objects.Kinds;
import dev.faultline.analyzer.objects.KnownObject;
import dev.faultline.analyzer.objects.Paths;
import dev.faultline.analyzer.rules.Explanation;
import dev.faultline.analyzer.rules.Harm;
import dev.faultline.schemas.observation.ObjectRef;
import dev.faultline.schemas.observation.Place;
import dev.faultline.schemas.observation.Relation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the episode that best explains another, along the rules' explanations. */
record Explainer(CauseIndex causes, FactStore facts) {
    /** Replicas have the same relations, so a few of an episode's pods do. */
    private static final int MOST_OBJECTS = 3;

    private record Offer(Episode cause, Explanation.Reach reach, boolean sameNode, boolean atTheTime) {
        static final Comparator<Offer> BEST_FIRST = Comparator.<Offer, Boolean>comparing(
                        offer -> !offer.cause.isMature())
                .thenComparing(offer -> !offer.atTheTime)
                .thenComparing(offer -> offer.cause.closure() != null)
                .thenComparing(offer -> offer.cause.needsHarm() == Harm.ALWAYS)
                .thenComparing(offer -> !offer.sameNode)
                .thenComparing(Offer::reach)
                .thenComparing(Offer::cause, Episode.ORDER);

        boolean isBeyondDoubt() {
            return cause.isMature()
                    && atTheTime
                    && cause.closure() == null
                    && cause.needsHarm() != Harm.ALWAYS
                    && sameNode;
        }
    }

    /** What cannot be bettered on the effect's own node is taken at once, so that it depends on nothing further away. */
    Optional<Episode> causeOf(Episode effect) {
        List<Explanation> explanations = effect.condition().explainedBy();
        Optional<Offer> local = effect.node() == null
                ? Optional.empty()
                : best(effect, explanations, this::onOwnNode).filter(Offer::isBeyondDoubt);
        return local.or(() -> best(effect, explanations, this::candidates)).map(Offer::cause);
    }

    private Optional<Offer> best(
            Episode effect,
            List<Explanation> explanations,
            BiFunction<Explanation, Episode, List<Episode>> candidates) {
        List<Offer> offers = new ArrayList<>();
        for (Explanation explanation : explanations) {
            if (!explanation.along().isEmpty() && !applies(explanation, effect)) {
                continue;
            }
            for (Episode cause : candidates.apply(explanation, effect)) {
                if (explanation.causes().contains(cause.condition().id())
                        && !cause.id().equals(effect.id())
                        && applies(explanation, effect)
                        && new Coincidence(cause, effect, facts.scheduler()).holds()
                        && cause.fits(explanation.whenCause())) {
                    offers.add(new Offer(
                            cause,
                            explanation.reach(),
                            cause.node() != null && cause.node().equals(effect.node()),
                            !effect.input().followsObjects() || effect.persists() || effect.last() >= cause.first()));
                }
            }
        }
        return offers.stream().min(Offer.BEST_FIRST);
    }

    /** It costs less than following relations, but more than finding that there is no candidate. */
    private static boolean applies(Explanation explanation, Episode effect) {
        return effect.fits(explanation.when()) && (explanation.unless() == null || !effect.fits(explanation.unless()));
    }

    private List<Episode> onOwnNode(Explanation explanation, Episode effect) {
        if (!explanation.along().isEmpty()) {
            return along(explanation, effect);
        }
        if (explanation.reach() != Explanation.Reach.WORKLOAD) {
            return causes.onNode(effect.node(), explanation.causes());
        }
        return effect.workloads().isEmpty()
                ? inWorkload(explanation, effect)
                : causes.inWorkloadsOnNode(effect.workloads(), effect.node());
    }

    private List<Episode> candidates(Explanation explanation, Episode effect) {
        if (!explanation.along().isEmpty()) {
            return along(explanation, effect);
        }
        return switch (explanation.reach()) {
            case CLUSTER ->
                both(
                        anywhere(explanation),
                        effect.node() == null ? List.of() : causes.onNode(effect.node(), explanation.causes()));
            case CANDIDATES ->
                effect.opening().finding().place().node() == null ? anywhere(explanation) : onNode(explanation, effect);
            case NODE -> onNode(explanation, effect);
            case WORKLOAD -> inWorkload(explanation, effect);
        };
    }

    private List<Episode> anywhere(Explanation explanation) {
        return explanation.causes().stream()
                .flatMap(cause -> causes.anywhere(cause).stream())
                .toList();
    }

    /** A file's cause that names no node could be on this one, unless other lines have placed the same cause. */
    private List<Episode> onNode(Explanation explanation, Episode effect) {
        if (effect.node() == null) {
            return anywhere(explanation);
        }
        return both(
                causes.onNode(effect.node(), explanation.causes()),
                unplaced(explanation, effect, null, cause -> cause.node() == null));
    }

    /** Where either names no workload, the node and the namespace must fit. */
    private List<Episode> inWorkload(Explanation explanation, Episode effect) {
        Place place = effect.opening().place();
        Predicate<Episode> nearby = cause -> CauseIndex.fit(cause.node(), effect.node())
                && CauseIndex.fit(cause.opening().place().namespace(), place.namespace());
        if (effect.workloads().isEmpty()) {
            List<Episode> around = effect.node() == null
                    ? anywhere(explanation)
                    : both(
                            causes.onNode(effect.node(), explanation.causes()),
                            causes.onNode(null, explanation.causes()));
            return around.stream().filter(nearby).toList();
        }
        return both(
                effect.workloads().stream()
                        .flatMap(workload -> causes.inWorkload(workload, explanation.causes()).stream())
                        .toList(),
                unplaced(
                                explanation,
                                effect,
                                effect.node(),
                                cause -> cause.workloads().isEmpty())
                        .stream()
                        .filter(nearby)
                        .toList());
    }

    /** Excerpts leave out names. Live sources do not, so there an unplaced cause explains nothing that has a place. */
    private List<Episode> unplaced(
            Explanation explanation, Episode effect, @Nullable String node, Predicate<Episode> isUnplaced) {
        if (effect.input().followsObjects()) {
            return List.of();
        }
        List<Episode> around = node == null && effect.node() != null
                ? causes.onNode(null, explanation.causes())
                : node == null
                        ? anywhere(explanation)
                        : both(causes.onNode(node, explanation.causes()), causes.onNode(null, explanation.causes()));
        return around.stream()
                .filter(cause -> explanation.causes().contains(cause.condition().id()) && isUnplaced.test(cause))
                .filter(cause ->
                        causes.anywhere(cause.condition().id()).stream().allMatch(isUnplaced))
                .toList();
    }

    private List<Episode> along(Explanation explanation, Episode effect) {
        List<Relation.Type> path = explanation.along();
        ClusterView cluster = facts.during(effect.first(), effect.end());
        List<ObjectRef> start = Stream.concat(
                        effect.intervals().stream()
                                .flatMap(interval -> interval.object().stream())
                                .distinct()
                                .limit(MOST_OBJECTS),
                        effect.condition().faultObject(effect.values()).stream())
                .toList();
        List<Relation> stated = effect.intervals().stream()
                .flatMap(interval -> interval.rule() == null
                        ? Stream.empty()
                        : interval.rule().relationsIn(interval.values()))
                .distinct()
                .toList();
        boolean specKnown = start.stream()
                .flatMap(object -> cluster.get(object).stream())
                .anyMatch(object -> !object.fields().isMissingNode());
        if (!specKnown
                && stated.isEmpty()
                && start.stream()
                        .allMatch(object -> cluster.targets(object, path.get(0)).isEmpty())) {
            return effect.input().guessRelated(path, effect, () -> anywhere(explanation));
        }
        List<Episode> found = new ArrayList<>();
        for (ObjectRef target : Paths.follow(cluster, start, path, stated)) {
            found.addAll(
                    target.kind().equals(ObjectRef.NODE)
                            ? causes.onNode(target.name(), explanation.causes())
                            : causes.about(target));
            if (Kinds.isOfWorkload(target.kind())) {
                String workload = cluster.get(target).map(KnownObject::workload).orElse(target.name());
                causes.inWorkload(Place.ofWorkload(target.namespace(), workload), explanation.causes()).stream()
                        .filter(cause -> cause.opening().foreignKind().isEmpty())
                        .forEach(found::add);
            }
        }
        return found;
    }

    private static List<Episode> both(List<Episode> some, List<Episode> others) {
        return others.isEmpty()
                ? some
                : Stream.concat(some.stream(), others.stream()).toList();
    }
}

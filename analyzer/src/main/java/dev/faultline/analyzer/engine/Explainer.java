package dev.faultline.analyzer.engine;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.faultline.analyzer.rules.Explanation;
import dev.faultline.schemas.incident.Closure;
import dev.faultline.schemas.incident.Scope;
import dev.faultline.schemas.observation.Place;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the deepest trouble behind each one, along the rules' explanations. */
final class Explainer {
    /** How long symptoms may outlast their cause. The kubelet backs off for five minutes. */
    private static final long LAPSE_MILLIS = Duration.ofMinutes(6).toMillis();
    /** A workload that was already failing this long before a node or the cluster did has a fault of its own. */
    private static final long HEAD_START_MILLIS = Duration.ofMinutes(15).toMillis();
    /** A cause that is still inside its hold keeps back only what happens this close to it. */
    private static final long HELD_MILLIS = Duration.ofMinutes(1).toMillis();

    private record Offer(Trouble cause, Explanation.Reach reach, boolean sameNode, boolean atTheTime) {
        static final Comparator<Offer> BEST_FIRST = Comparator.<Offer, Boolean>comparing(
                        offer -> !offer.cause.isMature())
                .thenComparing(offer -> !offer.atTheTime)
                .thenComparing(offer -> offer.cause.closure() != null)
                .thenComparing(offer -> !offer.sameNode)
                .thenComparing(Offer::reach)
                .thenComparing(offer -> offer.cause.opening(), Run.ORDER);
    }

    private final List<Trouble> troubles;
    private final long now;
    private final Map<String, Map<Optional<String>, List<Trouble>>> causesByIdAndNode;

    Explainer(List<Trouble> troubles, long now) {
        this.troubles = troubles;
        this.now = now;
        causesByIdAndNode = troubles.stream()
                .filter(trouble -> trouble.condition().isCause() && trouble.standing() != Trouble.Standing.UNPROVEN)
                .collect(groupingBy(
                        trouble -> trouble.condition().id(),
                        groupingBy(trouble -> Optional.ofNullable(trouble.node()))));
    }

    Map<Trouble, Trouble> roots() {
        Map<Trouble, Trouble> parents = new HashMap<>();
        for (Trouble trouble : troubles) {
            offersFor(trouble)
                    .filter(offer -> !rootOf(offer.cause(), parents).equals(trouble))
                    .min(Offer.BEST_FIRST)
                    .ifPresent(offer -> parents.put(trouble, offer.cause()));
        }
        Map<Trouble, Trouble> roots = new HashMap<>();
        parents.keySet().forEach(trouble -> roots.put(trouble, rootOf(trouble, parents)));
        return roots;
    }

    private static Trouble rootOf(Trouble trouble, Map<Trouble, Trouble> parents) {
        Trouble root = trouble;
        for (Trouble deeper = parents.get(root); deeper != null; deeper = parents.get(deeper)) {
            root = deeper;
        }
        return root;
    }

    private Stream<Offer> offersFor(Trouble trouble) {
        return trouble.condition().explainedBy().stream().flatMap(explanation -> {
            List<Offer> offers = explanation.causes().stream()
                    .flatMap(id -> within(explanation.reach(), id, trouble))
                    .filter(cause -> coincide(cause, trouble) && cause.fits(explanation.whenCause()))
                    .map(cause -> new Offer(
                            cause,
                            explanation.reach(),
                            cause.node() != null && Objects.equals(cause.node(), trouble.node()),
                            trouble.isRecorded() || trouble.persists() || trouble.last() >= cause.first()))
                    .toList();
            boolean applies = !offers.isEmpty()
                    && trouble.fits(explanation.when())
                    && (explanation.unless() == null || !trouble.fits(explanation.unless()));
            return applies ? offers.stream() : Stream.empty();
        });
    }

    private Stream<Trouble> within(Explanation.Reach reach, String id, Trouble trouble) {
        Map<Optional<String>, List<Trouble>> byNode = causesByIdAndNode.get(id);
        if (byNode == null) {
            return Stream.empty();
        }
        Stream<Trouble> anywhere = byNode.values().stream().flatMap(List::stream);
        return switch (reach) {
            case CLUSTER -> anywhere;
            case CANDIDATES -> trouble.opening().finding().place().node() == null ? anywhere : onNode(byNode, trouble);
            case NODE -> trouble.node() == null ? anywhere : onNode(byNode, trouble);
            case WORKLOAD -> anywhere.filter(cause -> shareWorkload(cause, trouble));
        };
    }

    /** A file's cause that names no node could be on this one, unless other lines have placed the same cause. */
    private static Stream<Trouble> onNode(Map<Optional<String>, List<Trouble>> byNode, Trouble trouble) {
        List<Trouble> unplaced = byNode.size() == 1 ? byNode.getOrDefault(Optional.empty(), List.of()) : List.of();
        return Stream.concat(
                byNode.getOrDefault(Optional.ofNullable(trouble.node()), List.of()).stream(),
                unplaced.stream().filter(Trouble::isRecorded));
    }

    private static boolean shareWorkload(Trouble cause, Trouble trouble) {
        Set<Place> affected = workloads(trouble);
        boolean sameNode = fit(cause.node(), trouble.node());
        return workloads(cause).stream()
                .anyMatch(one -> affected.stream().anyMatch(other -> {
                    if (one.workload() == null || other.workload() == null) {
                        return sameNode
                                && (other.workload() == null || cause.isRecorded())
                                && fit(one.namespace(), other.namespace());
                    }
                    return one.workload().equals(other.workload()) && fit(one.namespace(), other.namespace());
                }));
    }

    /** The workloads that it names, or one unknown workload if it names none. */
    private static Set<Place> workloads(Trouble trouble) {
        if (trouble.condition().scope() == Scope.WORKLOAD) {
            return Set.of(Place.ofWorkload(
                    trouble.opening().place().namespace(),
                    trouble.opening().place().workload()));
        }
        Set<Place> named = trouble.runs().stream()
                .filter(run -> run.place().workload() != null)
                .map(run ->
                        Place.ofWorkload(run.place().namespace(), run.place().workload()))
                .collect(toSet());
        return named.isEmpty() ? Set.of(Place.NOWHERE) : named;
    }

    private static boolean fit(@Nullable String one, @Nullable String other) {
        return one == null || other == null || one.equals(other);
    }

    private boolean coincide(Trouble cause, Trouble trouble) {
        long reaches = trouble.persists() ? Math.max(now, trouble.last()) : trouble.last();
        if (!cause.isMature()) {
            long causeReaches = cause.closure() != null ? cause.end() : cause.persists() ? now : cause.last();
            boolean faded = cause.closure() == null
                    && !cause.persists()
                    && trouble.closure() == null
                    && now > cause.last() + HELD_MILLIS;
            boolean outlives = cause.closure() != null
                    && trouble.closure() == null
                    && trouble.isRecorded()
                    && trouble.last() > cause.end();
            return !faded
                    && !outlives
                    && trouble.first() >= cause.first() - HELD_MILLIS
                    && reaches <= causeReaches + HELD_MILLIS;
        }
        boolean ownFault = trouble.condition().scope() == Scope.WORKLOAD
                && cause.condition().scope() != Scope.WORKLOAD
                && cause.opening().onsetKnown()
                && trouble.first() < cause.first() - HEAD_START_MILLIS;
        if (ownFault || trouble.end() < cause.first() - (trouble.isRecorded() ? LAPSE_MILLIS : 0)) {
            return false;
        }
        Closure closure = cause.closure();
        if (closure == null) {
            return true;
        }
        // Silence is not recovery: what began with a cause that merely went quiet is still its doing.
        if (closure.reason() == Closure.Reason.QUIET) {
            return cause.isRecorded() || trouble.first() <= cause.end();
        }
        return reaches <= cause.end() + LAPSE_MILLIS && (trouble.isRecorded() || trouble.first() <= cause.end());
    }
}

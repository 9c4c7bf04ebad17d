package dev.faultline.analyzer.engine;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.faultline.analyzer.rules.Explanation;
import dev.faultline.schemas.incident.Closure;
import dev.faultline.schemas.incident.Scope;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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
    private final Map<String, Suspects> suspectsByCause;

    Explainer(List<Trouble> troubles, long now) {
        this.troubles = troubles;
        this.now = now;
        suspectsByCause = troubles.stream()
                .filter(trouble -> trouble.condition().isCause() && trouble.standing() != Trouble.Standing.UNPROVEN)
                .collect(groupingBy(
                        trouble -> trouble.condition().id(), Collectors.collectingAndThen(toList(), Suspects::new)));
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
                    .map(suspectsByCause::get)
                    .filter(Objects::nonNull)
                    .flatMap(suspects -> suspects.within(explanation.reach(), trouble))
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

    private boolean coincide(Trouble cause, Trouble trouble) {
        long reaches = trouble.reaches(now);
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

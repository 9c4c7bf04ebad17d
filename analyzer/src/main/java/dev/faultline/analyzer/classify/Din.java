package dev.faultline.analyzer.classify;

import dev.faultline.analyzer.rules.Condition;
import dev.faultline.analyzer.rules.RuleBook;
import dev.faultline.analyzer.signal.Fact;
import dev.faultline.analyzer.signal.Finding;
import dev.faultline.analyzer.signal.Link;
import dev.faultline.analyzer.signal.Milestone;
import dev.faultline.schemas.observation.Place;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Caps repeats when thousands of a partition's pods are failing. Each pod's line is then passed on whole only every few
 * minutes, and in between it counts for its node. No count is lost. To forget all this only costs sending more.
 */
final class Din {
    private static final int LOUD_PODS = 2_000;
    private static final int MOST_PODS = 500_000;
    private static final long REFRESH_MILLIS = Duration.ofMinutes(5).toMillis();
    private static final long FADE_MILLIS = Duration.ofMinutes(1).toMillis();

    /** For each rule, when a whole line of one pod is next due. */
    static final class Turns {
        private final Map<String, Long> times = new HashMap<>(4);
        private boolean voided;

        long next(String rule) {
            return times.getOrDefault(rule, Long.MIN_VALUE);
        }

        /** Whether the pod has since passed a step, so that its next failure is news. */
        boolean isVoid() {
            return voided;
        }
    }

    private final RuleBook book;
    private final Map<String, Turns> pods = new HashMap<>();

    Din(RuleBook book) {
        this.book = book;
    }

    boolean isLoud() {
        return pods.size() > LOUD_PODS;
    }

    /** The facts of a line that proves something, with less said of its pod if that has been said lately. */
    List<Fact.Cumulative> muffle(List<Fact.Cumulative> facts) {
        List<Fact.Cumulative> muffled = new ArrayList<>(facts.size());
        boolean podLeftOut = true;
        for (Fact.Cumulative fact : facts) {
            if (fact instanceof Finding whole) {
                Finding finding = canWiden(whole) && !takeTurn(whole) && isLoud() ? widened(whole) : whole;
                podLeftOut &= whole.isOfPod() && !finding.isOfPod();
                muffled.add(finding);
            }
        }
        for (Fact.Cumulative fact : facts) {
            if (fact instanceof Link link ? !podLeftOut && !drowns(link) : !(fact instanceof Finding)) {
                muffled.add(fact);
            }
        }
        return muffled;
    }

    /** The finding with only its node for a place, if its cause allows that. */
    Finding widened(Finding finding) {
        return canWiden(finding)
                ? finding.moved(Place.ofNode(finding.place().node()), null, finding.spans(), null)
                : finding;
    }

    @Nullable
    Turns turnsOf(Finding finding) {
        return pods.get(podOf(finding));
    }

    void hear(Milestone milestone) {
        Turns turns = milestone.steps().containsKey(Milestone.SEEN)
                ? null
                : pods.remove(milestone.subject().name());
        if (turns != null) {
            turns.voided = true;
        }
    }

    void forgetOld(long now) {
        pods.values().removeIf(turns -> Collections.max(turns.times.values()) < now - FADE_MILLIS);
    }

    private boolean canWiden(Finding finding) {
        return finding.place().node() != null
                && finding.isOfPod()
                && !conditionOf(finding).isCauseInWorkload();
    }

    /** Each failed attempt has a sandbox of its own, which is never heard of again. */
    private boolean drowns(Link link) {
        return isLoud() && link.subject().isSandbox();
    }

    private boolean takeTurn(Finding finding) {
        String pod = podOf(finding);
        if (pod == null) {
            return false;
        }
        if (pods.size() > MOST_PODS) {
            pods.values().forEach(turns -> turns.voided = true);
            pods.clear();
        }
        Turns turns = pods.computeIfAbsent(pod, name -> new Turns());
        if (finding.last() < turns.next(finding.rule())) {
            return false;
        }
        // Well inside the quiet period, and spread out, because the pods of a storm began together.
        long half = Math.max(
                1, Math.min(REFRESH_MILLIS, conditionOf(finding).quiet().toMillis() / 2) / 2);
        turns.times.put(finding.rule(), finding.last() + half + Math.floorMod(pod.hashCode(), half));
        return true;
    }

    private Condition conditionOf(Finding finding) {
        return book.condition(finding.condition()).orElseThrow();
    }

    private static @Nullable String podOf(Finding finding) {
        return finding.place().pod() != null
                ? finding.place().pod()
                : finding.place().podUid();
    }
}

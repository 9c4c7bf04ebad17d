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

/**
 * Caps repeats when thousands of a partition's pods are failing. Each pod's line is then passed on whole only every few
 * minutes, and in between it counts for its node. No count is lost. To forget all this only costs sending more.
 */
final class Din {
    private static final int LOUD_PODS = 2_000;
    private static final int MOST_PODS = 500_000;
    private static final long REFRESH_MILLIS = Duration.ofMinutes(5).toMillis();
    private static final long FADE_MILLIS = Duration.ofMinutes(1).toMillis();

    private final RuleBook book;

    /** For each pod and rule, when a whole line is next due. */
    private final Map<String, Map<String, Long>> due = new HashMap<>();

    private long faded;

    Din(RuleBook book) {
        this.book = book;
    }

    boolean isLoud() {
        return due.size() > LOUD_PODS;
    }

    /** The facts of a line that proves something, with less said of its pod if that has been said lately. */
    List<Fact.Cumulative> muffle(List<Fact.Cumulative> facts) {
        List<Fact.Cumulative> muffled = new ArrayList<>(facts.size());
        boolean podLeftOut = true;
        for (Fact.Cumulative fact : facts) {
            if (fact instanceof Finding whole) {
                Finding finding = muffle(whole);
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

    /** The finding as it is, or with only its node for a place. */
    private Finding muffle(Finding finding) {
        Place place = finding.place();
        Condition condition = book.condition(finding.condition()).orElseThrow();

        if (place.node() == null || condition.isCauseInWorkload() || !finding.isOfPod()) {
            return finding;
        }
        String pod = place.pod() != null ? place.pod() : place.podUid();
        if (pod != null && isDue(pod, finding, condition)) {
            return finding;
        }
        return isLoud() ? finding.moved(Place.ofNode(place.node()), null, finding.spans(), null) : finding;
    }

    /** Each failed attempt has a sandbox of its own, which is never heard of again. */
    private boolean drowns(Link link) {
        return isLoud() && link.subject().isSandbox();
    }

    /** After a pod has passed a step, its next failure is news. */
    void hear(Milestone milestone) {
        if (!milestone.steps().containsKey(Milestone.SEEN)) {
            due.remove(milestone.subject().name());
        }
    }

    void fade(long now) {
        if (now >= faded + FADE_MILLIS) {
            faded = now;
            due.values().removeIf(times -> Collections.max(times.values()) < now - FADE_MILLIS);
        }
    }

    private boolean isDue(String pod, Finding finding, Condition condition) {
        if (due.size() > MOST_PODS) {
            due.clear();
        }
        long time = finding.last();
        Map<String, Long> times = due.computeIfAbsent(pod, name -> new HashMap<>(2));
        if (time < times.getOrDefault(finding.rule(), Long.MIN_VALUE)) {
            return false;
        }
        // Well inside the quiet period, and spread out, because the pods of a storm began together.
        long half = Math.max(1, Math.min(REFRESH_MILLIS, condition.quiet().toMillis() / 2) / 2);
        times.put(finding.rule(), time + half + Math.floorMod(pod.hashCode(), half));
        return true;
    }
}

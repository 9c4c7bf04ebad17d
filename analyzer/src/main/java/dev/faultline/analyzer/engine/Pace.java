package dev.faultline.analyzer.engine;

import java.time.Duration;

/** When a cluster is diagnosed. A diagnosis reads every finding, so the more there are, the less often it is made. */
final class Pace {
    private static final long STEP_MILLIS = 1_000;
    private static final int FINDINGS_PER_STEP = 5_000;
    private static final long LEAST_GAP_MILLIS = 50;
    private static final long SWEEP_MILLIS = Duration.ofMinutes(1).toMillis();

    /** Further behind than this, the analyzer is catching up, and what looks urgent may long be over. */
    private static final long CURRENT_MILLIS = 3_000;

    private boolean urgent;
    private long hurried;

    static boolean isDue(long before, long now, int findings) {
        long period = STEP_MILLIS * (1 + findings / FINDINGS_PER_STEP);
        return now / period > before / period || isSweepDue(before, now);
    }

    static boolean isSweepDue(long before, long now) {
        return now / SWEEP_MILLIS > before / SWEEP_MILLIS;
    }

    static boolean isCostly(int findings) {
        return findings >= FINDINGS_PER_STEP;
    }

    /** Conclusive evidence need not wait for a tick, if it is fresh. */
    void noteConclusive(long happened, long appended) {
        urgent |= appended - happened < CURRENT_MILLIS;
    }

    boolean shouldHurry(long appended, long clock, int findings) {
        long gap = LEAST_GAP_MILLIS + STEP_MILLIS * findings / FINDINGS_PER_STEP;
        if (!urgent || appended - clock >= CURRENT_MILLIS || appended < hurried + gap) {
            return false;
        }
        hurried = appended;
        return true;
    }

    void noteDiagnosis() {
        urgent = false;
    }
}

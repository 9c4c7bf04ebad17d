package dev.faultline.bench.drills;

import java.util.Locale;

/** Prints how long after its start each step ended. */
record Stopwatch(long start) {
    static Stopwatch started() {
        return new Stopwatch(System.nanoTime());
    }

    void lap(String what) {
        System.out.printf(Locale.ROOT, "  %5.1f s  %s%n", (System.nanoTime() - start) / 1e9, what);
    }
}

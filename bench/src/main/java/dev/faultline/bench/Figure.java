package dev.faultline.bench;

import java.util.Locale;

/** One line of a benchmark's result. */
public record Figure(String name, String value, Kind kind, boolean met) {
    public enum Kind {
        NOTE,
        /** Depends on the machine and on the full size, so a quick run does not judge it. */
        TARGET,
        /** Must hold anywhere. */
        CHECK
    }

    public static Figure note(String name, String value) {
        return new Figure(name, value, Kind.NOTE, true);
    }

    public static Figure target(String name, String value, boolean met) {
        return new Figure(name, value, Kind.TARGET, met);
    }

    public static Figure check(String name, String value, boolean met) {
        return new Figure(name, value, Kind.CHECK, met);
    }

    public static String of(double value, String unit) {
        return String.format(Locale.ROOT, Math.abs(value) < 100 ? "%,.2f %s" : "%,.0f %s", value, unit);
    }

    boolean passes(boolean quick) {
        return met || !isJudged(quick);
    }

    String row(boolean quick) {
        String verdict = !isJudged(quick) ? "" : met ? "met" : "MISSED";
        return String.format(Locale.ROOT, "%-7s %-72s %s", verdict, name, value);
    }

    private boolean isJudged(boolean quick) {
        return kind == Kind.CHECK || (kind == Kind.TARGET && !quick);
    }
}

package dev.faultline.cli.output;

import java.util.Locale;

/** Counted nouns. */
public final class Plural {
    private Plural() {}

    public static String of(long count, String noun) {
        return number(count) + " " + noun + (count == 1 ? "" : "s");
    }

    public static String number(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }
}

package dev.faultline.analyzer.classify;

/** The digits of ids. */
final class Hex {
    private static final boolean[] DIGITS = new boolean[128];

    static {
        "0123456789abcdef".chars().forEach(digit -> DIGITS[digit] = true);
    }

    private Hex() {}

    /** In lower case. Comparing with ranges would be a branch that no processor can predict inside an id. */
    static boolean isDigit(int character) {
        return character >= 0 && character < DIGITS.length && DIGITS[character];
    }
}

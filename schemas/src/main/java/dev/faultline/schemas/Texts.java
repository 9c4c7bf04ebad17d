package dev.faultline.schemas;

/** Shortening for log text. */
public final class Texts {
    private static final String GAP = " … ";

    private Texts() {}

    /** Cuts from the middle, because a wrapped error names its subject first and its cause last. */
    public static String shorten(String text, int limit) {
        if (text.length() <= limit) {
            return text;
        }
        int head = (limit - GAP.length()) * 2 / 5;
        int tail = text.length() - (limit - GAP.length() - head);
        if (Character.isLowSurrogate(text.charAt(head))) {
            head--;
        }
        if (Character.isLowSurrogate(text.charAt(tail))) {
            tail++;
        }
        return text.substring(0, head) + GAP + text.substring(tail);
    }
}

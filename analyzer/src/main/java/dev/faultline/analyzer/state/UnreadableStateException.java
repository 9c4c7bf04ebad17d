package dev.faultline.analyzer.state;

/** The stored state is of a format that this release does not know. */
public final class UnreadableStateException extends IllegalStateException {
    private static final long serialVersionUID = 1;

    UnreadableStateException(int found, int known) {
        super("the stored state has format " + found + ", which a newer Faultline wrote; this one reads " + known);
    }
}

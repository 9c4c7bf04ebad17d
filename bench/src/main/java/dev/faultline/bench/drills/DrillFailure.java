package dev.faultline.bench.drills;

/** Something that a drill waited for did not happen. */
final class DrillFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    DrillFailure(String message) {
        super(message);
    }
}

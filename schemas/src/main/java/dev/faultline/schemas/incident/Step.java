package dev.faultline.schemas.incident;

import org.jspecify.annotations.Nullable;

/**
 * One thing to do. Values from logs are quoted for a POSIX shell in {@code command}; unknown ones read {@code <name>}.
 */
public record Step(Purpose purpose, String text, @Nullable String command, boolean destructive) {
    public enum Purpose {
        CONFIRM,
        FIX
    }
}

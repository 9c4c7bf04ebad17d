package dev.faultline.history.query;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** The body of the API's every error. {@code parameter} is the one at fault, if any is. */
public record Problem(String error, @Nullable String parameter) {
    public Problem {
        requireNonNull(error, "error is missing");
    }
}

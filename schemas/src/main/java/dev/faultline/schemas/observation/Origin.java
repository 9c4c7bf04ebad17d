package dev.faultline.schemas.observation;

import static java.util.Objects.requireNonNull;

/** A position in an input file. Lines count from 1. */
public record Origin(String file, long line) {
    public Origin {
        requireNonNull(file, "file is missing");
    }
}

package dev.faultline.schemas.incident;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An entry in an incident's timeline.
 *
 * @param kind {@code trigger}, {@code onset}, {@code symptom}, {@code node-affected} or {@code node-recovered}
 */
public record Moment(
        Instant time, String kind, String text, @Nullable String node) {}

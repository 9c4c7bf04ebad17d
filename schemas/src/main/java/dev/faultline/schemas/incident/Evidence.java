package dev.faultline.schemas.incident;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A line, event or object state that proves the cause.
 *
 * @param undated the input gave no date, so {@code time} is only the input's anchor
 * @param count how many like it the same rule matched in the same place
 */
public record Evidence(
        Instant time,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean undated,
        String text,
        String rule,
        long count,
        @Nullable String node,
        @Nullable String namespace,
        @Nullable String pod,
        String source,
        @Nullable String file,
        @Nullable Long line) {}

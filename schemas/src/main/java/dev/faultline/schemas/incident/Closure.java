package dev.faultline.schemas.incident;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Why and when an incident stopped being open. */
public record Closure(Reason reason, Instant time, @Nullable String note) {
    public enum Reason {
        /** The same object later passed the step that had failed. */
        RECOVERED,
        /** The object or its node was removed. */
        GONE,
        /** The source was heard throughout a quiet period. */
        QUIET,
        /** A person closed it. */
        MANUAL,
        /** A deeper cause explains it. */
        EXPLAINED,
        /** An older incident turned out to be the same one. */
        MERGED,
        /** Observations that came late show that there was no incident. */
        WITHDRAWN
    }
}

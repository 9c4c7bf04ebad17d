package dev.faultline.schemas.status;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a cluster's sources are doing. The analyzer writes one to the status topic every ten seconds.
 *
 * @param time the analyzer's clock, which stands still when any part of the pipeline does
 * @param sources silent ones first, and capped
 */
public record ClusterStatus(
        int schemaVersion, String cluster, Instant time, List<Source> sources, int sourcesTotal, int silentTotal) {
    public static final int VERSION = 1;
    /** The cluster of the record that only shows the analyzer to be alive. No real cluster can have this name. */
    public static final String ANALYZER = "-";

    public record Source(String name, @Nullable String node, Instant lastHeard, boolean silent) {}

    public ClusterStatus {
        if (schemaVersion != VERSION) {
            throw new IllegalArgumentException("schemaVersion is " + schemaVersion + ", expected " + VERSION);
        }
        requireNonNull(cluster, "cluster is missing");
        requireNonNull(time, "time is missing");
        sources = List.copyOf(requireNonNullElse(sources, List.of()));
    }
}

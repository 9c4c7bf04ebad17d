package dev.faultline.history.feed;

import dev.faultline.schemas.status.ClusterStatus;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whether silence can be trusted just now.
 *
 * @param analyzerHeard the analyzer's clock at its last report
 * @param analyzerCurrent whether that was recent; if not, the clusters' reports are old too
 */
public record Sources(@Nullable Instant analyzerHeard, boolean analyzerCurrent, List<ClusterStatus> clusters) {
    public static final Sources UNKNOWN = new Sources(null, false, List.of());

    public int silent() {
        return clusters.stream().mapToInt(ClusterStatus::silentTotal).sum();
    }
}

package dev.faultline.analyzer.signal;

import dev.faultline.schemas.observation.Observation;
import dev.faultline.schemas.observation.Origin;
import org.jspecify.annotations.Nullable;

/**
 * Where a finding was heard. A live source is one channel; a file is one for each node and program in it.
 *
 * @param recorded it was read from files, and not seen as it happened
 */
public record Channel(
        String source,
        boolean recorded,
        @Nullable String file,
        @Nullable String node,
        @Nullable String program) {
    public static Channel of(Observation observation, @Nullable String program) {
        if (!observation.timing().recorded()) {
            return new Channel(observation.source(), false, null, null, null);
        }
        Origin origin = observation.origin();
        return new Channel(
                observation.source(),
                true,
                origin == null ? null : origin.file(),
                observation.place().node(),
                program);
    }

    public String key() {
        return Keys.of(source, file, node, program);
    }
}

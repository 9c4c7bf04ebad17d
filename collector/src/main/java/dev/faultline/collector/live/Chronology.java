package dev.faultline.collector.live;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.faultline.schemas.observation.Body;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/**
 * Keeps a node's lines in their order. A line is dated late by however long it took to reach the broker, so after a slow
 * write the next lines could be dated before it, and a recovery would not clear the failure that it followed. Times are
 * by {@link System#nanoTime}.
 */
final class Chronology {
    /** A line that is older than its node's last by more than this was read out of order, and keeps its time. */
    private static final long JITTER_NANOS = Duration.ofSeconds(1).toNanos();

    /** Ages and append times are whole milliseconds. */
    private static final long ROUNDING_NANOS = Duration.ofMillis(2).toNanos();

    private static final int MOST_NODES = 20_000;

    /** When a node's last line happened, and the latest time that the analyzer may have given it. */
    private record Last(long happened, long dated) {}

    private final Map<String, Last> written = new HashMap<>();
    private final Map<String, Last> underway = new HashMap<>();

    /** The time to give it. Call it once for each sighting, in order. */
    long date(Sighting sighting) {
        long happened = sighting.happened();
        if (!(sighting.body() instanceof Body.Log)) {
            return happened;
        }
        String node = requireNonNullElse(sighting.place().node(), "");
        Last last = underway.getOrDefault(node, written.get(node));
        boolean overtakes = last != null && happened - last.happened() > -JITTER_NANOS && happened - last.dated() < 0;
        long dated = overtakes ? requireNonNull(last).dated() : happened;
        underway.put(node, new Last(happened, dated));
        return dated;
    }

    /** The lines dated since the last call are stored, none of them more than {@code delay} late. */
    void stored(long delay, long now) {
        if (written.size() > MOST_NODES) {
            written.clear();
        }
        underway.forEach((node, last) -> written.put(
                node, new Last(last.happened(), now + Math.min(0, last.dated() + delay + ROUNDING_NANOS - now))));
        underway.clear();
    }
}

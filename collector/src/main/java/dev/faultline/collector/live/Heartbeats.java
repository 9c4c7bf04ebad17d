package dev.faultline.collector.live;

import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.Place;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Says that a source has been listening, and since when. A source that is behind or deaf must not ask for one. */
public final class Heartbeats {
    private static final long INTERVAL_NANOS = Duration.ofSeconds(10).toNanos();

    private final Place place;
    private long since = System.nanoTime();
    private long due = System.nanoTime();

    public Heartbeats(@Nullable String node) {
        place = Place.ofNode(node);
    }

    public Optional<Sighting> ifDue() {
        long now = System.nanoTime();
        if (now - due < 0) {
            return Optional.empty();
        }
        due = now + INTERVAL_NANOS;
        return Optional.of(Sighting.now(place, new Body.Heartbeat(null)).lasting(Duration.ofNanos(now - since)));
    }

    /** Something may have been missed, so the time until now does not count as heard. */
    public void interrupt() {
        since = System.nanoTime();
    }
}

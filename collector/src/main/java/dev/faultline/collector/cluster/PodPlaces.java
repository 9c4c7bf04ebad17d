package dev.faultline.collector.cluster;

import static java.util.Objects.requireNonNullElse;

import dev.faultline.schemas.observation.Place;
import java.time.Duration;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Each pod's node and workload, remembered for an hour after it is deleted, because its events outlive it. */
final class PodPlaces {
    private static final long MEMORY_NANOS = Duration.ofHours(1).toNanos();
    private static final int MOST_DELETED = 100_000;

    private record Deleted(Place place, long when) {}

    private final Map<String, Place> living = new HashMap<>();
    private final LinkedHashMap<String, Deleted> deleted = new LinkedHashMap<>();
    private boolean complete;

    synchronized void put(Place pod) {
        living.put(requireNonNullElse(pod.podUid(), ""), pod);
    }

    synchronized void remove(Place pod) {
        String uid = requireNonNullElse(pod.podUid(), "");
        long now = System.nanoTime();
        living.remove(uid);
        deleted.put(uid, new Deleted(pod, now));
        Iterator<Deleted> oldest = deleted.values().iterator();
        while (oldest.hasNext() && (now - oldest.next().when() > MEMORY_NANOS || deleted.size() > MOST_DELETED)) {
            oldest.remove();
        }
    }

    synchronized Optional<Place> find(@Nullable String uid) {
        String key = requireNonNullElse(uid, "/");
        return Optional.ofNullable(living.get(key))
                .or(() -> Optional.ofNullable(deleted.get(key)).map(Deleted::place));
    }

    synchronized void markComplete() {
        complete = true;
    }

    /** Whether the pods have been listed, and this one is not among them. */
    synchronized boolean lacks(@Nullable String uid) {
        return complete && uid != null && !living.containsKey(uid);
    }
}

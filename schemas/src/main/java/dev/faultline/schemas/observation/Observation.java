package dev.faultline.schemas.observation;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/**
 * One thing seen by a collector. {@code source} and {@code sequence} identify it: a resend repeats both.
 *
 * @param origin where in a file it was read; absent for live sources
 */
public record Observation(
        int schemaVersion,
        String cluster,
        String source,
        long sequence,
        Timing timing,
        Place place,
        @Nullable Origin origin,
        Body body) {
    public static final int VERSION = 1;
    private static final int LONGEST_NAME = 253;

    public Observation {
        if (schemaVersion != VERSION) {
            throw new IllegalArgumentException("schemaVersion is " + schemaVersion + ", expected " + VERSION);
        }
        checkName("cluster", cluster);
        checkName("source", source);
        if (sequence < 0) {
            throw new IllegalArgumentException("sequence is negative");
        }
        requireNonNull(timing, "timing is missing");
        requireNonNull(body, "body is missing");
        place = requireNonNullElse(place, Place.NOWHERE);
    }

    public static Observation of(String cluster, String source, long sequence, Timing timing, Place place, Body body) {
        return new Observation(VERSION, cluster, source, sequence, timing, place, null, body);
    }

    /** The Kafka key: the cluster and node, or the cluster and workload where there is no node. */
    public String key() {
        if (place.node() != null) {
            return cluster + "/node/" + place.node();
        }
        return cluster + "/workload/" + requireNonNullElse(place.namespace(), "") + "/"
                + requireNonNullElse(place.workload(), "");
    }

    private static void checkName(String field, @Nullable String name) {
        if (name == null || name.isEmpty() || name.length() > LONGEST_NAME || name.indexOf('\0') >= 0) {
            throw new IllegalArgumentException(field + " must be a name of 1 to " + LONGEST_NAME + " characters");
        }
    }
}

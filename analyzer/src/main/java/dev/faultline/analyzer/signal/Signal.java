package dev.faultline.analyzer.signal;

import static java.util.Objects.requireNonNull;

/**
 * A record on the signal topic.
 *
 * @param time when the broker appended the observation behind it
 */
public record Signal(int schemaVersion, String cluster, long time, Fact fact) {
    public static final int VERSION = 1;

    public Signal {
        if (schemaVersion != VERSION) {
            throw new IllegalArgumentException("schemaVersion is " + schemaVersion + ", expected " + VERSION);
        }
        requireNonNull(cluster, "cluster is missing");
        requireNonNull(fact, "fact is missing");
    }

    public static Signal of(String cluster, long time, Fact fact) {
        return new Signal(VERSION, cluster, time, fact);
    }
}

package dev.faultline.collector.cluster;

import dev.faultline.collector.Trees;
import java.time.Duration;
import java.time.Instant;
import tools.jackson.databind.JsonNode;

/** Follows the objects that one watch delivers. It is called from that watch's thread alone. */
interface Tracker {
    /** How an object came to be seen. */
    enum Arrival {
        /** In a list that starts afresh: it may be old, and it is no news. */
        FIRST_LIST,
        /** In a list after the watch was lost. */
        LATER_LIST,
        WATCH
    }

    /** {@code now} is by the API server's clock. */
    void update(JsonNode object, Arrival arrival, Instant now);

    /** {@code key} is as {@link #keyOf} gives it. */
    void remove(String key);

    /** A list begins. One that breaks off is begun again. */
    void listing();

    /** A list has ended. Whatever it did not hold has been removed. */
    void listed(Arrival arrival, Duration took);

    static String keyOf(JsonNode object) {
        return Trees.textOr(object.path("metadata"), "namespace", "") + "/"
                + Trees.textOr(object.path("metadata"), "name", "");
    }
}

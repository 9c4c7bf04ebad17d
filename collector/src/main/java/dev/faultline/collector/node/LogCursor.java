package dev.faultline.collector.node;

import dev.faultline.collector.live.Sighting;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads a log onwards from a position. */
public interface LogCursor extends AutoCloseable {
    /** {@code position} is where to resume once the sighting, if there is one, has been stored. */
    record Item(String position, @Nullable Sighting sighting) {}

    interface Opener {
        /** With no position, it starts near the present. */
        LogCursor open(@Nullable String position) throws IOException, InterruptedException;
    }

    /** The next item, or null if none comes within a moment. */
    @Nullable
    Item next() throws IOException, InterruptedException;

    @Override
    void close();
}

package dev.faultline.collector.live;

import java.util.Optional;

/** A running source. Both questions are answered at once. */
public interface LiveSource extends AutoCloseable {
    /** Why it has stopped for good, if it has. */
    Optional<String> failure();

    /** Why it cannot do all its work just now, if it cannot. */
    Optional<String> obstacle();

    @Override
    void close();
}

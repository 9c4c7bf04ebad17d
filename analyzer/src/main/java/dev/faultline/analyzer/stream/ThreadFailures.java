package dev.faultline.analyzer.stream;

import dev.faultline.analyzer.state.UnreadableStateException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Replaces a stream thread that Kafka's client has given up on. The new one starts from the last commit, so nothing is
 * lost or doubled. A commit that crosses the broker's own abort is one such failure (KAFKA-20785).
 */
final class ThreadFailures implements StreamsUncaughtExceptionHandler {
    private static final Logger LOG = LoggerFactory.getLogger(ThreadFailures.class);
    private static final int MOST_PER_THREAD = 5;
    private static final Duration WINDOW = Duration.ofMinutes(5);

    private final int mostInWindow;
    private final InstantSource clock;
    private final Deque<Instant> recent = new ArrayDeque<>();
    private volatile @Nullable Throwable fatal;

    ThreadFailures(int threads, InstantSource clock) {
        mostInWindow = MOST_PER_THREAD * threads;
        this.clock = clock;
    }

    @Override
    public synchronized StreamThreadExceptionResponse handle(Throwable error) {
        List<Throwable> causes =
                Stream.iterate(error, Objects::nonNull, Throwable::getCause).toList();
        Throwable root = causes.get(causes.size() - 1);
        Instant now = clock.instant();
        recent.removeIf(time -> time.isBefore(now.minus(WINDOW)));
        recent.add(now);
        if (recent.size() > mostInWindow || causes.stream().anyMatch(ThreadFailures::isLasting)) {
            fatal = root;
            return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
        }
        LOG.warn("A stream thread failed, and another goes on from its last commit: {}", root.toString());
        return StreamThreadExceptionResponse.REPLACE_THREAD;
    }

    /** The error that stopped the analyzer for good. */
    Optional<Throwable> fatal() {
        return Optional.ofNullable(fatal);
    }

    private static boolean isLasting(Throwable error) {
        return error instanceof Error
                || error instanceof UnreadableStateException
                || error instanceof AuthenticationException
                || error instanceof AuthorizationException;
    }
}

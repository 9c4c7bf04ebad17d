package dev.faultline.analyzer.stream;

import static org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse.REPLACE_THREAD;
import static org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.InstantSource;
import org.apache.kafka.common.errors.InvalidTxnStateException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.streams.errors.StreamsException;
import org.junit.jupiter.api.Test;

class ThreadFailuresTest {
    private static final Throwable ABORTED = new InvalidTxnStateException("invalid state");

    private Instant now = Instant.EPOCH;
    private final InstantSource clock = () -> now;
    private final ThreadFailures failures = new ThreadFailures(1, clock);

    @Test
    void failuresFarApartNeverStopTheAnalyzer() {
        for (int i = 0; i < 20; i++) {
            now = now.plusSeconds(90);
            assertThat(failures.handle(new StreamsException(ABORTED))).isEqualTo(REPLACE_THREAD);
        }
        assertThat(failures.fatal()).isEmpty();
    }

    @Test
    void aFailureThatKeepsComingBackStopsIt() {
        for (int i = 0; i < 5; i++) {
            assertThat(failures.handle(new StreamsException(ABORTED))).isEqualTo(REPLACE_THREAD);
        }
        assertThat(failures.handle(new StreamsException(ABORTED))).isEqualTo(SHUTDOWN_CLIENT);
        assertThat(failures.fatal()).containsSame(ABORTED);
    }

    @Test
    void aRefusalOfAccessStopsItAtOnce() {
        Throwable refusal = new TopicAuthorizationException("not allowed");
        assertThat(failures.handle(new StreamsException(refusal))).isEqualTo(SHUTDOWN_CLIENT);
        assertThat(failures.fatal()).containsSame(refusal);
    }
}

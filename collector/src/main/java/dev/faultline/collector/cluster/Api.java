package dev.faultline.collector.cluster;

import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;

/** The requests that the collector makes of the API server. */
public interface Api {
    /** {@code serverTime} is the server's clock as it answered. */
    record Answer(InputStream body, Instant serverTime) {}

    /** The server's own "no". */
    final class Refusal extends IOException {
        static final int FORBIDDEN = 403;
        static final int GONE = 410;

        private final int status;

        public Refusal(int status, String message) {
            super("the API server answered " + status + (message.isEmpty() ? "" : ": " + message));
            this.status = status;
        }

        int status() {
            return status;
        }
    }

    /** The body is read as it comes, and must be closed. */
    Answer get(String pathAndQuery) throws IOException, InterruptedException;
}

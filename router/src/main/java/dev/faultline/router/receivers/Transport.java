package dev.faultline.router.receivers;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** Makes one attempt, without blocking. The future always completes normally, within the timeout. */
public interface Transport {
    CompletableFuture<Outcome> send(Endpoint endpoint, Message message, Duration timeout);
}

package dev.faultline.router.receivers;

import dev.faultline.router.notices.Notice;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;

/** How one kind of receiver wants its messages. */
public sealed interface Protocol permits PagerDuty, Slack, Protocol.Watchable {
    /** {@code now} is the time of this attempt. */
    Message write(Notice notice, Instant now);

    /** Where to post, given the configured address. */
    default URI target(URI configured) {
        return configured;
    }

    /** One that can feed a dead man's switch. */
    sealed interface Watchable extends Protocol permits Alertmanager, Webhook {
        Message heartbeat(Instant now, Duration interval);
    }
}

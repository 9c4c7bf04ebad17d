package dev.faultline.router.state;

import dev.faultline.router.notices.Notice;
import dev.faultline.schemas.Texts;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A notice that will not be delivered, or a record that could not be read and where it is. */
public record DeadLetter(
        int version,
        Instant time,
        String reason,
        @Nullable String receiver,
        @Nullable Notice notice,
        @Nullable String record) {
    private static final int VERSION = 1;

    public static DeadLetter undelivered(String receiver, Notice notice, String reason, Instant now) {
        return new DeadLetter(VERSION, now, reason, receiver, notice, null);
    }

    public static DeadLetter unreadable(String record, String reason, Instant now) {
        return new DeadLetter(VERSION, now, Texts.shorten(reason, 500), null, null, record);
    }
}

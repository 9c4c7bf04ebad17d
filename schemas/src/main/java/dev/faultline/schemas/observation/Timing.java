package dev.faultline.schemas.observation;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * When an observation happened. A live source gives only its age, measured on the source's own clock as it sends, so
 * that clock skew cancels. A file gives a time.
 *
 * @param lastedMillis how long before that moment the same thing first happened or became true
 * @param undated the line had no usable date, and {@code time} is the anchor of its input
 */
public record Timing(
        @Nullable Instant time,
        @Nullable Long ageMillis,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) long lastedMillis,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean undated) {
    private static final long LONGEST_MILLIS = Duration.ofDays(100 * 365).toMillis();
    private static final Instant EARLIEST = Instant.parse("1000-01-01T00:00:00Z");
    private static final Instant LATEST = Instant.parse("9999-12-31T00:00:00Z");

    public Timing {
        if ((time == null) == (ageMillis == null)) {
            throw new IllegalArgumentException("timing needs exactly one of time and ageMillis");
        }
        if (time != null && (time.isBefore(EARLIEST) || time.isAfter(LATEST))) {
            throw new IllegalArgumentException("time is out of range: " + time);
        }
        ageMillis = ageMillis == null ? null : clamp(ageMillis);
        lastedMillis = clamp(lastedMillis);
    }

    public static Timing at(Instant time) {
        return new Timing(time, null, 0, false);
    }

    public static Timing aged(Duration age) {
        return new Timing(null, age.toMillis(), 0, false);
    }

    public Timing lasting(Duration duration) {
        return new Timing(time, ageMillis, duration.toMillis(), undated);
    }

    /** Whether this was read from a file and not seen as it happened. */
    public boolean recorded() {
        return time != null;
    }

    /** The moment it happened, in epoch milliseconds, given when the broker appended it. */
    public long happened(long appendTime) {
        return time != null ? time.toEpochMilli() : appendTime - requireNonNull(ageMillis);
    }

    private static long clamp(long millis) {
        return Math.max(0, Math.min(millis, LONGEST_MILLIS));
    }
}

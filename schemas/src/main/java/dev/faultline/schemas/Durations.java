package dev.faultline.schemas;

import java.time.Duration;
import java.util.Optional;
import java.util.regex.Pattern;

/** Durations as kubectl prints them and people type them: {@code 30s}, {@code 2m28s}, {@code 3d18h}. */
public final class Durations {
    private static final Pattern WHOLE = Pattern.compile("(?:\\d{1,6}(?:ms|[smhdwy])){1,4}");
    private static final Pattern PART = Pattern.compile("(\\d+)(ms|[smhdwy])");

    private Durations() {}

    public static Optional<Duration> parse(String text) {
        if (!WHOLE.matcher(text).matches()) {
            return Optional.empty();
        }
        return PART.matcher(text)
                .results()
                .map(part -> unit(part.group(2)).multipliedBy(Long.parseLong(part.group(1))))
                .reduce(Duration::plus);
    }

    /** The two largest units. */
    public static String format(Duration duration) {
        if (duration.toDays() > 0) {
            return pair(duration.toDays(), "d", duration.toHoursPart(), "h");
        }
        if (duration.toHours() > 0) {
            return pair(duration.toHours(), "h", duration.toMinutesPart(), "m");
        }
        return duration.toMinutes() > 0
                ? pair(duration.toMinutes(), "m", duration.toSecondsPart(), "s")
                : duration.toSeconds() + "s";
    }

    private static String pair(long large, String largeUnit, int small, String smallUnit) {
        return large + largeUnit + (small == 0 ? "" : small + smallUnit);
    }

    private static Duration unit(String symbol) {
        return switch (symbol) {
            case "ms" -> Duration.ofMillis(1);
            case "s" -> Duration.ofSeconds(1);
            case "m" -> Duration.ofMinutes(1);
            case "h" -> Duration.ofHours(1);
            case "d" -> Duration.ofDays(1);
            case "w" -> Duration.ofDays(7);
            default -> Duration.ofDays(365);
        };
    }
}

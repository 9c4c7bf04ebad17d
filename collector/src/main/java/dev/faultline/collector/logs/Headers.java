package dev.faultline.collector.logs;

import static java.util.Objects.requireNonNullElse;

import dev.faultline.collector.time.Dating;
import dev.faultline.collector.time.Timestamps;
import dev.faultline.schemas.observation.Level;
import dev.faultline.schemas.observation.Timing;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the time and level that programs write themselves: klog, logfmt, JSON and bracketed levels. */
final class Headers {
    private static final Pattern KLOG = Pattern.compile(
            "(?<level>[IWEF])(?<month>\\d\\d)(?<day>\\d\\d) (?<clock>\\d\\d:\\d\\d:\\d\\d(?:\\.\\d{1,9})?) ");
    private static final Pattern CUT_KLOG = Pattern.compile("[\\d:. ]{0,32}[\\w/-]{1,60}\\.go:\\d{1,6}] ");
    private static final Pattern LOGFMT = Pattern.compile(
            "(?:(?:time|ts|t)=\"?(?<time>" + Timestamps.ISO + ")\"? )?(?:level|lvl)=\"?(?<level>[A-Za-z]{3,8})");
    private static final Pattern LEVEL = Pattern.compile(
            "(?:\\[\\d{1,8}] )?\\[?(?<level>INFO|DEBUG?|WARN(?:ING)?|ERROR?|FATAL?|PANIC|CRITICAL)(?:]|:|\\[|\t| )(?: (?<time>"
                    + Timestamps.ISO + "))?");
    private static final Pattern LABELLED_JSON = Pattern.compile("[\\w.-]{1,253}: (?=\\{\"\\w{1,20}\":)");

    private Headers() {}

    static LogLine parseOrPlain(String message, @Nullable Dating dating) {
        return requireNonNullElse(parse(message, dating), LogLine.bare(null, null, message));
    }

    /** Null if it has no header. With no {@code dating}, its time is not needed and is left unread. */
    static @Nullable LogLine parse(String message, @Nullable Dating dating) {
        if (message.startsWith("{\"")) {
            return JsonLogs.parse(message, dating);
        }
        Matcher matcher = KLOG.matcher(message);
        if (matcher.lookingAt()) {
            Timing timing = dating == null
                    ? null
                    : Timestamps.yearless(
                            Integer.parseInt(matcher.group("month")),
                            Integer.parseInt(matcher.group("day")),
                            matcher.group("clock"),
                            dating);
            return LogLine.bare(timing, level(matcher.group("level")), message);
        }
        if (matcher.usePattern(LOGFMT).lookingAt() || matcher.usePattern(LEVEL).lookingAt()) {
            String time = matcher.group("time");
            Level outer = level(matcher.group("level"));
            // k0s wraps each klog line in a logfmt one, whose level is always info.
            boolean wrapsKlog = message.startsWith(" msg=\"", matcher.end())
                    && matcher.region(matcher.end() + " msg=\"".length(), message.length())
                            .usePattern(KLOG)
                            .lookingAt();
            return LogLine.bare(
                    time == null || dating == null ? null : Timestamps.timing(time, dating),
                    wrapsKlog ? level(matcher.group("level")) : outer,
                    message);
        }
        if (matcher.usePattern(LABELLED_JSON).lookingAt()) {
            return JsonLogs.parse(message.substring(matcher.end()), dating);
        }
        return matcher.usePattern(CUT_KLOG).lookingAt() ? LogLine.bare(null, null, message) : null;
    }

    static Level level(String word) {
        return switch (word.isEmpty() ? 'i' : Character.toLowerCase(word.charAt(0))) {
            case 'w' -> Level.WARNING;
            case 'e', 'f', 'p', 'c' -> Level.ERROR;
            default -> Level.INFO;
        };
    }
}

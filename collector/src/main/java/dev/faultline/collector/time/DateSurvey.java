package dev.faultline.collector.time;

import dev.faultline.schemas.observation.Timing;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** Notes the dates in a first pass, and then chooses the anchor: the newest that is no outlier. */
public final class DateSurvey implements Dating {
    /** Zones and skew can put an honest line this far ahead of the present. */
    private static final Duration AHEAD = Duration.ofDays(1);
    /** A few lines this long after all the rest are outliers. */
    private static final Duration OUTLYING = Duration.ofDays(30);

    private static final int LEAP_YEAR = 2020;

    private record Day(long count, Instant latest) {
        Day merge(Day other) {
            return new Day(count + other.count, latest.isAfter(other.latest) ? latest : other.latest);
        }
    }

    private final Instant now;
    private final ZoneId zone;
    private final NavigableMap<Instant, Day> dated = new TreeMap<>();
    private final NavigableMap<Instant, Day> yearless = new TreeMap<>();

    public DateSurvey(Instant now, ZoneId zone) {
        this.now = now.truncatedTo(ChronoUnit.MILLIS);
        this.zone = zone;
    }

    @Override
    public Instant anchor() {
        return now;
    }

    @Override
    public ZoneId zone() {
        return zone;
    }

    @Override
    public Timing exact(Instant time) {
        if (time.isAfter(AnchoredDating.EARLIEST) && time.atZone(ZoneOffset.UTC).getYear() < 9000) {
            note(dated, new Day(1, time));
        }
        return Timing.at(now);
    }

    @Override
    public Timing yearless(MonthDay day, LocalTime time) {
        note(yearless, new Day(1, day.atYear(LEAP_YEAR).atTime(time).toInstant(ZoneOffset.UTC)));
        return Timing.at(now);
    }

    public Dating conclude() {
        NavigableMap<Instant, Day> days = new TreeMap<>(dated);
        Instant limit = now.plus(AHEAD);
        if (!days.isEmpty() && days.firstKey().isAfter(limit) && yearless.isEmpty()) {
            limit = Instant.MAX;
        }
        days.tailMap(limit, false).clear();
        Instant reference = newest(days).orElse(now);
        for (Day day : yearless.values()) {
            LocalDateTime local = LocalDateTime.ofInstant(day.latest(), ZoneOffset.UTC);
            note(
                    days,
                    new Day(
                            day.count(),
                            AnchoredDating.nearest(MonthDay.from(local), local.toLocalTime(), reference, limit, zone)));
        }
        Instant anchor = newest(days).orElse(now).truncatedTo(ChronoUnit.MILLIS);
        Instant believable = anchor.plus(OUTLYING);
        return new AnchoredDating(anchor, zone, believable.isAfter(limit) ? limit.plus(AHEAD) : believable);
    }

    private static Optional<Instant> newest(NavigableMap<Instant, Day> days) {
        long total = days.values().stream().mapToLong(Day::count).sum();
        long later = 0;
        Day newest = null;
        Instant previous = null;
        for (Day day : days.descendingMap().values()) {
            boolean afterOutliers = previous != null
                    && day.latest().plus(OUTLYING).isBefore(previous)
                    && later * 3 <= total
                    && later <= Math.max(1, total / 100);
            newest = newest == null || afterOutliers ? day : newest;
            later += day.count();
            previous = day.latest();
        }
        return Optional.ofNullable(newest).map(Day::latest);
    }

    private static void note(Map<Instant, Day> days, Day day) {
        days.merge(day.latest().truncatedTo(ChronoUnit.DAYS), day, Day::merge);
    }
}

package dev.faultline.collector.time;

import dev.faultline.schemas.observation.Timing;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;

/** Dates lines against a known anchor. A date that cannot be right makes its line undated, and harms no other. */
public record AnchoredDating(Instant anchor, ZoneId zone, Instant latestBelievable) implements Dating {
    /** Kubernetes is younger than this, so an earlier date comes from a clock that was never set. */
    static final Instant EARLIEST = Instant.parse("2014-01-01T00:00:00Z");

    /** For lines that are read as they are written, by this host's clock and zone. */
    public static Dating live(Instant now) {
        return new AnchoredDating(now, ZoneId.systemDefault(), now.plus(Duration.ofDays(2)));
    }

    @Override
    public Timing exact(Instant time) {
        return time.isBefore(EARLIEST) || time.isAfter(latestBelievable)
                ? undated()
                : Timing.at(time.truncatedTo(ChronoUnit.MILLIS));
    }

    @Override
    public Timing yearless(MonthDay day, LocalTime time) {
        return exact(nearest(day, time, anchor, latestBelievable, zone));
    }

    /** That day and time in the year that puts it closest to the reference, and not after the limit. */
    static Instant nearest(MonthDay day, LocalTime time, Instant reference, Instant limit, ZoneId zone) {
        int year = reference.atZone(zone).getYear();
        Instant best = day.atYear(year - 1).atTime(time).atZone(zone).toInstant();
        for (int candidate = year; candidate <= year + 1; candidate++) {
            Instant moment = day.atYear(candidate).atTime(time).atZone(zone).toInstant();
            long distance = Math.abs(moment.getEpochSecond() - reference.getEpochSecond());
            if (!moment.isAfter(limit) && distance < Math.abs(best.getEpochSecond() - reference.getEpochSecond())) {
                best = moment;
            }
        }
        return best;
    }
}

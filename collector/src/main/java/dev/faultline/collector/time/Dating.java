package dev.faultline.collector.time;

import dev.faultline.schemas.observation.Timing;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.ZoneId;

/** Turns the ways in which files give time into timings. */
public interface Dating {
    /** The moment at which the input is taken to have been captured. */
    Instant anchor();

    /** The zone of times that give none. */
    ZoneId zone();

    Timing exact(Instant time);

    Timing yearless(MonthDay day, LocalTime time);

    default Timing aged(Duration age) {
        boolean believable = age.toDays() < 50 * 365;
        return believable ? Timing.at(anchor().minus(age)) : undated();
    }

    default Timing undated() {
        return new Timing(anchor(), null, 0, true);
    }
}

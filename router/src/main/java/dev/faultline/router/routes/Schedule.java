package dev.faultline.router.routes;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** When a mute is in force. A start is inside it, and an end is not. */
public sealed interface Schedule {
    /** The end of the stretch that holds this time, if there is one. */
    Optional<Instant> endAround(Instant time);

    record Once(Instant from, Instant until) implements Schedule {
        @Override
        public Optional<Instant> endAround(Instant time) {
            return !time.isBefore(from) && time.isBefore(until) ? Optional.of(until) : Optional.empty();
        }
    }

    /** Starts on each of the days. If {@code until} is not after {@code from}, it ends on the next day. */
    record Weekly(Set<DayOfWeek> days, LocalTime from, LocalTime until, ZoneId zone) implements Schedule {
        @Override
        public Optional<Instant> endAround(Instant time) {
            LocalDate today = LocalDate.ofInstant(time, zone);
            return Stream.of(today, today.minusDays(1))
                    .filter(day -> days.contains(day.getDayOfWeek()))
                    .flatMap(day -> startingOn(day).endAround(time).stream())
                    .findFirst();
        }

        private Once startingOn(LocalDate day) {
            LocalDate last = until.isAfter(from) ? day : day.plusDays(1);
            return new Once(
                    day.atTime(from).atZone(zone).toInstant(),
                    last.atTime(until).atZone(zone).toInstant());
        }
    }
}

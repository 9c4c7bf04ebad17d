package dev.faultline.history.view;

import dev.faultline.schemas.Durations;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A stretch of time, laid out from 0 to 100 per cent. */
public record Axis(Instant from, Instant to) {
    private static final int MOST_TICKS = 7;
    private static final List<Duration> STEPS = Stream.of(
                    "1s", "5s", "15s", "30s", "1m", "2m", "5m", "15m", "30m", "1h", "2h", "4h", "6h", "12h", "1d", "2d",
                    "7d", "14d", "30d", "60d", "120d", "1y")
            .map(step -> Durations.parse(step).orElseThrow())
            .toList();

    public record Tick(double at, String label) {}

    public Axis {
        to = to.isAfter(from.plusSeconds(1)) ? to : from.plusSeconds(1);
    }

    public Duration length() {
        return Duration.between(from, to);
    }

    public double at(Instant time) {
        double share = (double) Duration.between(from, time).toMillis() / length().toMillis();
        return Math.round(Math.max(0, Math.min(1, share)) * 10_000) / 100.0;
    }

    /** Round times, clear of both edges. */
    public List<Tick> ticks() {
        Duration least = length().dividedBy(MOST_TICKS);
        long step = STEPS.stream()
                .filter(each -> each.compareTo(least) >= 0)
                .findFirst()
                .orElse(least)
                .toSeconds();
        String pattern = step < 60
                ? "HH:mm:ss"
                : length().toHours() <= 24
                        ? "HH:mm"
                        : step < 86_400 ? "d MMM HH:mm" : length().toDays() < 200 ? "d MMM" : "d MMM uuuu";
        DateTimeFormatter format =
                DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).withZone(ZoneOffset.UTC);
        return LongStream.rangeClosed(
                        Math.floorDiv(from.getEpochSecond(), step), Math.floorDiv(to.getEpochSecond(), step))
                .mapToObj(index -> Instant.ofEpochSecond(index * step))
                .map(time -> new Tick(at(time), format.format(time)))
                .filter(tick -> tick.at() > 3 && tick.at() < 97)
                .toList();
    }
}

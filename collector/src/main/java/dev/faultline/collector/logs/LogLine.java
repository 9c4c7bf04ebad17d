package dev.faultline.collector.logs;

import dev.faultline.collector.Format;
import dev.faultline.schemas.observation.Level;
import dev.faultline.schemas.observation.Place;
import dev.faultline.schemas.observation.Timing;
import org.jspecify.annotations.Nullable;

/**
 * A log line taken out of its envelopes.
 *
 * @param timing null if the line has no date
 * @param partial the runtime split the message, and the next line continues it
 */
public record LogLine(
        Format format,
        @Nullable Timing timing,
        Place place,
        @Nullable String program,
        @Nullable Level level,
        String message,
        boolean partial) {
    static LogLine bare(@Nullable Timing timing, @Nullable Level level, String message) {
        return new LogLine(Format.LOG, timing, Place.NOWHERE, null, level, message, false);
    }

    /** The envelope's time wins, because it has a year or at least the reader's zone. */
    LogLine within(Format outer, @Nullable Timing outerTiming, Place outerPlace, @Nullable String outerProgram) {
        boolean keepOwn = outerTiming == null || (outerTiming.undated() && timing != null);
        return new LogLine(
                outer,
                keepOwn ? timing : outerTiming,
                outerPlace.or(place),
                outerProgram != null ? outerProgram : program,
                level,
                message,
                partial);
    }

    LogLine asPartial(boolean isPartial) {
        return new LogLine(format, timing, place, program, level, message, isPartial);
    }
}

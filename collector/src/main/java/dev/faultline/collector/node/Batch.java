package dev.faultline.collector.node;

import dev.faultline.collector.live.Sighting;
import dev.faultline.collector.redact.Bodies;
import dev.faultline.schemas.observation.Body;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lines to be sent together. The lines of a klog value that has several are joined to their header. */
final class Batch {
    private static final long RECENT_NANOS = Duration.ofSeconds(2).toNanos();

    private final List<Sighting> sightings = new ArrayList<>();
    private @Nullable String position;
    private int openValue = -1;
    private int characters;

    void add(LogCursor.@Nullable Item item) {
        if (item == null) {
            return;
        }
        position = item.position();
        Sighting sighting = item.sighting();
        if (sighting == null || !(sighting.body() instanceof Body.Log line)) {
            return;
        }
        characters += line.message().length() + 100;
        Sighting header = openValue < 0 ? null : sightings.get(openValue);
        if (header != null
                && header.body() instanceof Body.Log first
                && Objects.equals(first.program(), line.program())) {
            if (line.message().startsWith("\t") || line.message().startsWith(" >")) {
                Body joined = new Body.Log(
                        first.program(),
                        first.level(),
                        first.message() + "\n" + line.message().strip());
                sightings.set(
                        openValue,
                        new Sighting(
                                header.happened(),
                                header.lasted(),
                                header.sequence(),
                                header.place(),
                                Bodies.sanitise(joined)));
                openValue = line.message().startsWith(" >") && !line.message().endsWith("=<") ? -1 : openValue;
                return;
            }
            openValue = -1;
        }
        openValue = line.message().endsWith("=<") ? sightings.size() : openValue;
        sightings.add(sighting);
    }

    boolean isInsideValue() {
        return openValue >= 0;
    }

    /** Whether its last line is so new that the reader cannot be behind. */
    boolean isRecent() {
        return !sightings.isEmpty()
                && System.nanoTime() - sightings.get(sightings.size() - 1).happened() < RECENT_NANOS;
    }

    int size() {
        return sightings.size();
    }

    int characters() {
        return characters;
    }

    @Nullable
    String position() {
        return position;
    }

    List<Sighting> sightings() {
        return new ArrayList<>(sightings);
    }
}

package dev.faultline.bench.drills;

import dev.faultline.bench.traffic.Line;
import dev.faultline.bench.traffic.Traffic;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Writes healthy chatter without end, and the story as far as it has been allowed to go. A slow recovery therefore stays
 * under load, and every run has the same faulty lines.
 */
final class Load implements AutoCloseable {
    static final int NODES = 200;
    private static final long STEP_MILLIS = 500;
    private static final long FUTURE_MILLIS = Duration.ofDays(50 * 365).toMillis();

    private final Story story;
    private final Sources sources;
    private final Sender sender;
    private final Traffic chatter;
    private final Deque<Story.Beat> unplayed;
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final Future<?> steps;
    private long previous = System.currentTimeMillis();
    private long played;
    private long allowed;
    private boolean skewed;

    Load(Story story, Sources sources, Sender sender, long seed, int linesPerSecond) {
        this.story = story;
        this.sources = sources;
        this.sender = sender;
        chatter = new Traffic(seed, NODES, linesPerSecond, previous, List.of());
        unplayed = new ArrayDeque<>(story.beats());
        steps = timer.scheduleWithFixedDelay(this::step, 0, STEP_MILLIS, TimeUnit.MILLISECONDS);
    }

    synchronized void allow(long millis) {
        allowed += millis;
    }

    void awaitPlayed() {
        Patience.until("the story to be played", this::isPlayed);
    }

    /** From now on, a node of each fault and half of the healthy ones have clocks that are 50 years ahead. */
    synchronized void skewClocks() {
        skewed = true;
    }

    synchronized void playFinale() {
        story.finale().forEach(beat -> play(beat, System.currentTimeMillis()));
        sender.flush();
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }

    private synchronized boolean isPlayed() {
        if (steps.isDone()) {
            throw new DrillFailure("the load has stopped: " + steps);
        }
        return played == allowed;
    }

    private synchronized void step() {
        long now = System.currentTimeMillis();
        long origin = previous - played;
        played = Math.min(allowed, now - origin);
        previous = now;
        while (!unplayed.isEmpty() && unplayed.element().offset() < played) {
            Story.Beat beat = unplayed.remove();
            play(beat, origin + beat.offset());
        }
        Line line;
        do {
            line = chatter.next();
            write(new Line(Math.min(line.time(), now), line.node(), line.program(), line.level(), line.message()));
        } while (line.time() < now);
    }

    private void play(Story.Beat beat, long now) {
        beat.episode().lines(beat.pod(), now).forEach(this::write);
    }

    private void write(Line line) {
        long skew = skewed && line.node().hashCode() % 2 == Story.TAILED.hashCode() % 2 ? FUTURE_MILLIS : 0;
        sources.write(new Line(line.time() + skew, line.node(), line.program(), line.level(), line.message()), sender);
    }
}

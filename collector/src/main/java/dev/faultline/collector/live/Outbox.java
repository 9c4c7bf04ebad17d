package dev.faultline.collector.live;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds what a watch has seen until Kafka has it. A newer sighting replaces an older one with its key.
 *
 * <p>While Kafka is taking them, a source that is faster waits. While Kafka is away nobody waits, because a watch that
 * is not read expires: past the limits the oldest are dropped, and a gap says so.
 */
public final class Outbox {
    private static final int BATCH = 2_000;
    private static final long MOST_BYTES = 128L << 20;
    private static final long LOOK_MILLIS = 100;

    private final int capacity;
    private final Runnable onLoss;
    private final LinkedHashMap<String, Sighting> waiting = new LinkedHashMap<>();
    private long bytes;
    private long dropped;
    private boolean sending;
    private @Nullable Delivery destination;

    /** {@code onLoss} runs once Kafka is back, so that the source can send its state afresh. */
    public Outbox(int capacity, Runnable onLoss) {
        this.capacity = capacity;
        this.onLoss = onLoss;
    }

    /** An interrupt ends the waiting, and is left for the caller to find. */
    public synchronized void put(String key, Sighting sighting) {
        try {
            while (isFullerThan(10)
                    && destination != null
                    && destination.obstacle().isEmpty()) {
                wait(LOOK_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        remove(key);
        waiting.put(key, sighting);
        bytes += sighting.bytes();
        while (isFullerThan(1)) {
            remove(waiting.keySet().iterator().next());
            dropped++;
        }
        notifyAll();
    }

    /** For a source that can wait out an outage too, such as a paged list. */
    public synchronized void awaitRoom() throws InterruptedException {
        while (isFullerThan(2)) {
            wait();
        }
    }

    /** Waits for everything to be sent, but no longer than the limit. */
    public synchronized void awaitEmpty(Duration limit) throws InterruptedException {
        long end = System.nanoTime() + limit.toNanos();
        while ((sending || !waiting.isEmpty()) && end - System.nanoTime() > 0) {
            wait(LOOK_MILLIS);
        }
    }

    public synchronized int size() {
        return waiting.size();
    }

    /** Runs until it is interrupted. */
    public void drainTo(Delivery delivery) throws InterruptedException {
        setDestination(delivery);
        try {
            while (true) {
                List<Sighting> batch = take();
                delivery.deliver(batch);
                if (batch.get(0).isGap()) {
                    onLoss.run();
                }
            }
        } finally {
            setDestination(null);
        }
    }

    private synchronized void setDestination(@Nullable Delivery delivery) {
        destination = delivery;
    }

    /** Whether it is past one part in so many of either limit. */
    private boolean isFullerThan(int parts) {
        return waiting.size() > capacity / parts || bytes > MOST_BYTES / parts;
    }

    private void remove(String key) {
        Sighting old = waiting.remove(key);
        bytes -= old == null ? 0 : old.bytes();
    }

    private synchronized List<Sighting> take() throws InterruptedException {
        sending = false;
        while (waiting.isEmpty()) {
            wait();
        }
        sending = true;
        List<Sighting> batch = new ArrayList<>();
        if (dropped > 0) {
            batch.add(Sighting.gap(null, dropped + " observations were dropped while Kafka could not take them"));
            dropped = 0;
        }
        for (Iterator<Sighting> oldest = waiting.values().iterator(); oldest.hasNext() && batch.size() < BATCH; ) {
            Sighting sighting = oldest.next();
            batch.add(sighting);
            bytes -= sighting.bytes();
            oldest.remove();
        }
        notifyAll();
        return batch;
    }
}

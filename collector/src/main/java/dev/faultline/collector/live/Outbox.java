package dev.faultline.collector.live;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;

/**
 * Holds what a source that cannot be paused has seen, until Kafka has it. A newer sighting replaces an older one with
 * its key. Past the limit the oldest are dropped, and a gap says so.
 */
public final class Outbox {
    private static final int BATCH = 2_000;

    private final int capacity;
    private final Runnable onLoss;
    private final LinkedHashMap<String, Sighting> waiting = new LinkedHashMap<>();
    private long dropped;
    private boolean sending;

    /** {@code onLoss} runs once Kafka is back, so that the source can send its state afresh. */
    public Outbox(int capacity, Runnable onLoss) {
        this.capacity = capacity;
        this.onLoss = onLoss;
    }

    public synchronized void put(String key, Sighting sighting) {
        waiting.remove(key);
        waiting.put(key, sighting);
        if (waiting.size() > capacity) {
            waiting.remove(waiting.keySet().iterator().next());
            dropped++;
        }
        notifyAll();
    }

    /** For a source that can wait, such as a paged list. */
    public synchronized void awaitRoom() throws InterruptedException {
        while (waiting.size() > capacity / 2) {
            wait();
        }
    }

    /** Waits for everything to be sent, but no longer than the limit. */
    public synchronized void awaitEmpty(Duration limit) throws InterruptedException {
        long end = System.nanoTime() + limit.toNanos();
        while ((sending || !waiting.isEmpty()) && end - System.nanoTime() > 0) {
            wait(100);
        }
    }

    public synchronized int size() {
        return waiting.size();
    }

    /** Runs until it is interrupted. */
    public void drainTo(Delivery delivery) throws InterruptedException {
        while (true) {
            List<Sighting> batch = take();
            delivery.deliver(batch);
            if (batch.get(0).isGap()) {
                onLoss.run();
            }
        }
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
            batch.add(oldest.next());
            oldest.remove();
        }
        notifyAll();
        return batch;
    }
}

package dev.faultline.cli.commands;

import dev.faultline.service.process.Futures;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** Passes items to a sink on another thread, in order, so that reading goes on meanwhile. The sink's failure is thrown here. */
final class BackgroundSink<T> implements Consumer<T>, AutoCloseable {
    private static final int BATCH = 256;
    private static final int MOST_WAITING = 16;

    private final Consumer<T> sink;
    private final ExecutorService thread = Executors.newSingleThreadExecutor(task -> new Thread(task, "sink"));
    private final Deque<CompletableFuture<Void>> waiting = new ArrayDeque<>(List.of(CompletableFuture.allOf()));
    private List<T> batch = new ArrayList<>();

    BackgroundSink(Consumer<T> sink) {
        this.sink = sink;
    }

    @Override
    public void accept(T item) {
        batch.add(item);
        if (batch.size() == BATCH) {
            handOver(MOST_WAITING);
        }
    }

    /** Returns once the sink has had everything. */
    @Override
    public void close() {
        try {
            // A sink that fails inside accept has been reported there.
            if (waiting.size() <= MOST_WAITING) {
                handOver(1);
                Futures.await(waiting.getLast());
            }
        } finally {
            thread.shutdown();
        }
    }

    private void handOver(int mostWaiting) {
        List<T> full = batch;
        batch = new ArrayList<>();
        waiting.add(waiting.getLast().thenRunAsync(() -> full.forEach(sink), thread));
        while (waiting.size() > mostWaiting) {
            Futures.await(waiting.element());
            waiting.remove();
        }
    }
}

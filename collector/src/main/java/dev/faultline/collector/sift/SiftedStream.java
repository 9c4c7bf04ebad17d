package dev.faultline.collector.sift;

import dev.faultline.collector.time.Dating;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A UTF-8 file without the journal lines that a sieve does not want. Blocks are sifted ahead, on every core. */
public final class SiftedStream extends InputStream {
    private static final int THREADS = Math.min(8, Runtime.getRuntime().availableProcessors());

    private final InputStream stream;
    private final Sieve sieve;
    private final Dating dating;
    private final ExecutorService workers = Executors.newFixedThreadPool(THREADS, task -> new Thread(task, "sifter"));
    private final List<Block> blocks = new ArrayList<>();
    private final Deque<CompletableFuture<Block>> ahead = new ArrayDeque<>();
    private final Deque<Block.Gap> gaps = new ArrayDeque<>();
    private byte @Nullable [] leftOver = new byte[0];
    private @Nullable Block current;
    private ByteBuffer ready = ByteBuffer.allocate(0);
    private long offered;

    public SiftedStream(InputStream stream, Sieve sieve, Dating dating) {
        this.stream = stream;
        this.sieve = sieve;
        this.dating = dating;
    }

    /** How many lines were removed up to this position in what has been read, and since the last call. */
    public long removedUpTo(long position) {
        long lines = 0;
        while (!gaps.isEmpty() && gaps.element().position() <= position) {
            lines += gaps.remove().lines();
        }
        return lines;
    }

    /** Once all has been read, the times of the removed lines. A sender can come more than once. */
    public void forEachHeard(BiConsumer<Sender, LongSummaryStatistics> visitor) {
        blocks.forEach(block -> block.heard().forEach(visitor));
    }

    public boolean hasDeferred() {
        return blocks.stream().anyMatch(Block::hasDeferred);
    }

    @Override
    public int read() throws IOException {
        return advance() ? ready.get() & 0xff : -1;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        if (!advance()) {
            return -1;
        }
        int count = Math.min(length, ready.remaining());
        ready.get(buffer, offset, count);
        return count;
    }

    /** The underlying stream stays open, because it may be an archive with more to come. */
    @Override
    public void close() {
        workers.shutdownNow();
    }

    private boolean advance() throws IOException {
        while (!ready.hasRemaining()) {
            if (current != null) {
                submit(current);
                current = null;
            }
            while (leftOver != null && blocks.size() < 2 * THREADS) {
                blocks.add(new Block(sieve, dating));
                submit(blocks.get(blocks.size() - 1));
            }
            if (ahead.isEmpty()) {
                return false;
            }
            current = ahead.remove().join();
            ready = current.kept();
            current.gaps().forEach(gap -> gaps.add(new Block.Gap(offered + gap.position(), gap.lines())));
            offered += ready.remaining();
        }
        return true;
    }

    private void submit(Block block) throws IOException {
        if (leftOver != null) {
            leftOver = block.fill(leftOver, stream);
            ahead.add(CompletableFuture.supplyAsync(block::sift, workers));
        }
    }
}

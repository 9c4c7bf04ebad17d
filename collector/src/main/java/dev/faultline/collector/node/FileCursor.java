package dev.faultline.collector.node;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.faultline.collector.live.Sighting;
import dev.faultline.collector.logs.Envelopes;
import dev.faultline.collector.logs.LogLine;
import dev.faultline.collector.time.AnchoredDating;
import dev.faultline.collector.time.Dating;
import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.Place;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tails a {@link LogFile} through rotation. A position is the copy's identity, an offset in it, and when that was read. */
final class FileCursor implements LogCursor {
    private static final int LONGEST_LINE = 1 << 16;
    private static final long WAIT_MILLIS = 200;
    /** A program may write to its old file for a moment after the rename. */
    private static final long SETTLE_MILLIS = 1_000;

    private static final int OFFSET_BITS = 40;

    private final LogFile file;
    private final Deque<Item> ready = new ArrayDeque<>();
    private String identity = "";
    private long offset;
    /** No unread line is older than this, whatever zone its own time was written in. */
    private long caughtUp = System.currentTimeMillis();

    private @Nullable ByteLines stream;
    private Path reading;

    FileCursor(LogFile file, @Nullable String position) throws IOException {
        this.file = file;
        reading = file.path();
        if (position == null) {
            identity = LogFile.identityOf(file.path());
            offset = identity.isEmpty() || file.isNew() ? 0 : endOfLastLine();
        } else if (position.matches("\\w*:\\d{1,18}:\\d{1,18}")) {
            String[] parts = position.split(":");
            identity = parts[0];
            offset = Long.parseLong(parts[1]);
            caughtUp = Long.parseLong(parts[2]);
        }
        ready.add(item(null));
    }

    @Override
    public @Nullable Item next() throws IOException, InterruptedException {
        if (ready.isEmpty() && (stream != null || reopen())) {
            readLine(requireNonNull(stream));
        }
        if (ready.isEmpty()) {
            Thread.sleep(WAIT_MILLIS);
        }
        return ready.poll();
    }

    @Override
    public void close() {
        try {
            if (stream != null) {
                stream.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        stream = null;
    }

    private boolean reopen() throws IOException {
        if (!Files.exists(file.path()) && identity.isEmpty()) {
            throw new IOException(file.path() + " does not exist");
        }
        String live = LogFile.identityOf(file.path());
        if (identity.isEmpty()) {
            identity = live;
        }
        Optional<Path> holder = identity.equals(live) ? Optional.of(file.path()) : rotatedCopy();
        if (identity.isEmpty()) {
            return false;
        }
        if (holder.isEmpty()) {
            startOver(file.path() + " was rotated, and the copy that was being read is gone");
            return false;
        }
        reading = holder.get();
        InputStream opened = LogFile.read(reading);
        stream = new ByteLines(opened, LONGEST_LINE);
        if (!identity.equals(LogFile.identityOf(opened))) {
            close();
            return false;
        }
        try {
            opened.skipNBytes(offset);
            return true;
        } catch (EOFException e) {
            close();
            startOver(file.path() + " has become shorter than what was read of it");
            return false;
        }
    }

    private Optional<Path> rotatedCopy() throws IOException {
        for (Path copy : file.generations()) {
            if (identity.equals(LogFile.identityOf(copy))) {
                return Optional.of(copy);
            }
        }
        return Optional.empty();
    }

    private void startOver(String reason) {
        identity = "";
        offset = 0;
        ready.add(item(Sighting.gap(file.node(), reason)));
    }

    private void readLine(ByteLines open) throws IOException {
        long started = System.currentTimeMillis();
        if (open.readLine()) {
            emit(open, open.length() + 1);
        } else {
            reachEnd(open, started);
        }
    }

    /** The file is opened anew for each look, so that a rotation is always noticed. A line with no end yet is read again. */
    private void reachEnd(ByteLines unfinished, long started) throws IOException {
        close();
        if (reading.equals(file.path())) {
            caughtUp = identity.equals(LogFile.identityOf(reading)) ? started : caughtUp;
        } else if (started - reading.toFile().lastModified() > SETTLE_MILLIS) {
            List<Path> generations = file.generations();
            if (!generations.contains(reading) || !identity.equals(LogFile.identityOf(reading))) {
                return;
            }
            if (unfinished.length() > 0) {
                emit(unfinished, unfinished.length());
            }
            String finished = identity;
            identity = "";
            for (Path newer : generations.subList(generations.indexOf(reading) + 1, generations.size())) {
                String candidate = identity.isEmpty() ? LogFile.identityOf(newer) : identity;
                identity = candidate.equals(finished) ? "" : candidate;
            }
            offset = 0;
            ready.add(item(null));
        }
    }

    private void emit(ByteLines bytes, long length) {
        Instant now = Instant.now();
        String text = bytes.text().stripTrailing();
        Dating dating = AnchoredDating.live(now);
        LogLine line = requireNonNullElse(Envelopes.parse(text, dating), Envelopes.message(text, dating));
        long written =
                line.timing() == null ? now.toEpochMilli() : line.timing().happened(0);
        long sequence = (identity.hashCode() & 0x3f_ffffL) << OFFSET_BITS | ((offset >> 2) & ((1L << OFFSET_BITS) - 1));
        offset += length;
        Body body = new Body.Log(requireNonNullElse(line.program(), file.program()), line.level(), line.message());
        ready.add(item(
                text.isEmpty()
                        ? null
                        : Sighting.aged(
                                Duration.ofMillis(now.toEpochMilli() - Math.max(written, caughtUp)),
                                sequence,
                                Place.ofNode(file.node()),
                                body)));
    }

    private long endOfLastLine() throws IOException {
        try (FileChannel channel = FileChannel.open(file.path())) {
            long from = Math.max(0, channel.size() - LONGEST_LINE);
            ByteBuffer tail = ByteBuffer.allocate(LONGEST_LINE);
            channel.read(tail, from);
            int end = tail.position();
            while (end > 0 && tail.get(end - 1) != '\n') {
                end--;
            }
            return from + end;
        }
    }

    private Item item(@Nullable Sighting sighting) {
        return new Item(identity + ":" + offset + ":" + caughtUp, sighting);
    }
}

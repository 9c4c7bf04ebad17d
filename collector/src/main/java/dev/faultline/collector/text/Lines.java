package dev.faultline.collector.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.faultline.collector.sift.SiftedStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** A file's lines, the same however it was saved: any line ends, UTF-8, UTF-16 or Windows-1252, with or without colours. */
public final class Lines {
    /** A longer line is cut. */
    static final int LONGEST = 1 << 16;
    /** A JSON list can be one line. */
    static final int LONGEST_JSON = 1 << 26;

    private final Reader reader;
    private final boolean bytesAsCharacters;
    private final Tally tally;
    private final LongUnaryOperator removedUpTo;
    private final char[] buffer = new char[1 << 14];
    private final Deque<Line> returned = new ArrayDeque<>();
    private int position;
    private int limit;
    private long number;
    private long consumed;

    public Lines(InputStream stream, Charset charset, Tally tally) {
        this(stream, charset, tally, position -> 0);
    }

    /** The lines that were sifted out are counted, and keep their numbers. */
    public Lines(SiftedStream stream, Tally tally) {
        this(stream, UTF_8, tally, stream::removedUpTo);
    }

    private Lines(InputStream stream, Charset charset, Tally tally, LongUnaryOperator removedUpTo) {
        this.removedUpTo = removedUpTo;
        bytesAsCharacters = charset.equals(UTF_8);
        reader = new InputStreamReader(stream, bytesAsCharacters ? StandardCharsets.ISO_8859_1 : charset);
        this.tally = tally;
    }

    @Nullable
    Line next() {
        if (!returned.isEmpty()) {
            return returned.pop();
        }
        String raw = readRaw();
        return raw == null ? null : new Line(++number, Cleaning.clean(raw, bytesAsCharacters), false);
    }

    /** Puts lines back, to be read again in the same order. */
    void unread(List<Line> lines) {
        for (int i = lines.size() - 1; i >= 0; i--) {
            returned.push(lines.get(i));
        }
    }

    private @Nullable String readRaw() {
        if (!fill()) {
            return null;
        }
        long removed = removedUpTo.applyAsLong(consumed + position);
        if (removed > 0) {
            number += removed;
            tally.sifted(removed);
        }
        StringBuilder line = new StringBuilder();
        int most =
                buffer[position] == '{' || buffer[position] == '[' || buffer[position] >= 0xef ? LONGEST_JSON : LONGEST;
        boolean cut = false;
        boolean ended = false;
        while (!ended && fill()) {
            while (line.isEmpty() && position < limit && buffer[position] == 0) {
                position++;
            }
            int end = position;
            while (end < limit && buffer[end] != '\n' && buffer[end] != '\r') {
                end++;
            }
            int taken = Math.min(end - position, most - line.length());
            cut |= taken < end - position;
            line.append(buffer, position, taken);
            ended = end < limit;
            position = end;
        }
        skipLineEnd();
        tally.line(cut);
        return line.toString();
    }

    /** A file that went through two conversions ends its lines with two returns and a line feed. */
    private void skipLineEnd() {
        for (int returns = 0; returns < 2 && fill() && buffer[position] == '\r'; returns++) {
            position++;
        }
        if (fill() && buffer[position] == '\n') {
            position++;
        }
    }

    private boolean fill() {
        try {
            if (position == limit) {
                consumed += limit;
                position = 0;
                limit = Math.max(0, reader.read(buffer));
            }
            return position < limit;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

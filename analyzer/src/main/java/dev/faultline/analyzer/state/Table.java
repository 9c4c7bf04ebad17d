package dev.faultline.analyzer.state;

import dev.faultline.schemas.Json;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Entries of one type, in a {@link Store}. A stored value is one byte of
 * format version, eight of the time when it was last written, and JSON.
 */
public final class Table<T> {
    private static final byte VERSION = 1;
    private static final int HEADER = 1 + Long.BYTES;

    public record Row<T>(String key, T value, long touched) {}

    private final Class<T> type;
    private final boolean saved;
    private final Map<String, Row<T>> rows = new HashMap<>();
    private Set<String> changed = new HashSet<>();

    Table(Class<T> type, boolean saved) {
        this.type = type;
        this.saved = saved;
    }

    public @Nullable T get(String key) {
        Row<T> row = rows.get(key);
        return row == null ? null : row.value();
    }

    public @Nullable Row<T> row(String key) {
        return rows.get(key);
    }

    /** The value is written out later, as it is by then. One that is changed in place must be put again. */
    public void put(String key, T value, long now) {
        rows.put(key, new Row<>(key, value, now));
        noteChange(key);
    }

    /** Returns what was there before. */
    public @Nullable T merge(String key, T value, long now, BinaryOperator<T> combine) {
        Row<T> old = rows.get(key);
        put(
                old == null ? key : old.key(),
                old == null ? value : combine.apply(old.value(), value),
                old == null ? now : Math.max(now, old.touched()));
        return old == null ? null : old.value();
    }

    public void remove(String key) {
        if (rows.remove(key) != null) {
            noteChange(key);
        }
    }

    /** Returns the rows that were removed. */
    public List<Row<T>> removeIf(Predicate<Row<T>> test) {
        List<Row<T>> removed = rows.values().stream().filter(test).toList();
        removed.forEach(row -> remove(row.key()));
        return removed;
    }

    /** A live view, in no particular order. */
    public Collection<Row<T>> rows() {
        return Collections.unmodifiableCollection(rows.values());
    }

    public int size() {
        return rows.size();
    }

    void writeChanges(BiConsumer<String, byte @Nullable []> writer) {
        if (changed.isEmpty()) {
            return;
        }
        for (String key : changed) {
            Row<T> row = rows.get(key);
            writer.accept(key, row == null ? null : bytesOf(row));
        }
        changed = new HashSet<>();
    }

    void restore(String key, byte @Nullable [] bytes) {
        if (bytes == null) {
            rows.remove(key);
            return;
        }
        if (bytes[0] != VERSION) {
            throw new UnreadableStateException(bytes[0], VERSION);
        }
        T value = Json.read(Arrays.copyOfRange(bytes, HEADER, bytes.length), type);
        rows.put(key, new Row<>(key, value, ByteBuffer.wrap(bytes).getLong(1)));
    }

    private void noteChange(String key) {
        if (saved) {
            changed.add(key);
        }
    }

    private static byte[] bytesOf(Row<?> row) {
        byte[] json = Json.bytes(row.value());
        return ByteBuffer.allocate(HEADER + json.length)
                .put(VERSION)
                .putLong(row.touched())
                .put(json)
                .array();
    }
}

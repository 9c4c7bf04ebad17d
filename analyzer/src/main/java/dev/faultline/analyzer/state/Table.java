package dev.faultline.analyzer.state;

import dev.faultline.schemas.Json;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Entries of one type, read from memory and written through to a {@link Store}. A stored value is one byte of
 * format version, eight of the time when it was last written, and JSON.
 */
public final class Table<T> {
    private static final byte VERSION = 1;
    private static final int HEADER = 1 + Long.BYTES;

    public record Row<T>(String key, T value, long touched) {}

    private final Store store;
    private final String prefix;
    private final Map<String, Row<T>> rows = new HashMap<>();

    public Table(Store store, String name, Class<T> type) {
        this.store = store;
        prefix = name + '\0';
        store.scan(prefix, (storedKey, bytes) -> {
            if (bytes[0] != VERSION) {
                throw new UnreadableStateException(bytes[0], VERSION);
            }
            String key = storedKey.substring(prefix.length());
            T value = Json.read(Arrays.copyOfRange(bytes, HEADER, bytes.length), type);
            rows.put(key, new Row<>(key, value, ByteBuffer.wrap(bytes).getLong(1)));
        });
    }

    public @Nullable T get(String key) {
        Row<T> row = rows.get(key);
        return row == null ? null : row.value();
    }

    public @Nullable Row<T> row(String key) {
        return rows.get(key);
    }

    public void put(String key, T value, long now) {
        rows.put(key, new Row<>(key, value, now));
        store.put(prefix + key, () -> {
            byte[] json = Json.bytes(value);
            return ByteBuffer.allocate(HEADER + json.length)
                    .put(VERSION)
                    .putLong(now)
                    .put(json)
                    .array();
        });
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
            store.delete(prefix + key);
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
}

package dev.faultline.analyzer.state;

import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A task's state: named tables in memory, whose changes are written out in batches. An entry that changes many times
 * between two batches is written once. Its key is the table's name, a zero and the row's key.
 */
public final class Store {
    private final boolean saved;
    private final Map<String, Table<?>> tables = new HashMap<>();
    /** The entries of tables that have not been asked for yet, so that their type is not known. */
    private final Map<String, Map<String, byte[]>> unopened = new HashMap<>();

    private Store(boolean saved) {
        this.saved = saved;
    }

    /** Its owner must call {@link #writeChanges} now and then. */
    public static Store saved() {
        return new Store(true);
    }

    /** For runs that end with their process. */
    public static Store unsaved() {
        return new Store(false);
    }

    /** A name must always come with the same type. */
    @SuppressWarnings("unchecked")
    public <T> Table<T> table(String name, Class<T> type) {
        return (Table<T>) tables.computeIfAbsent(name, absent -> {
            Table<T> table = new Table<>(type, saved);
            unopened.getOrDefault(name, Map.of()).forEach(table::restore);
            unopened.remove(name);
            return table;
        });
    }

    /** Gives what has changed since the last call. A null value stands for a removal. */
    public void writeChanges(BiConsumer<String, byte @Nullable []> writer) {
        tables.forEach((name, table) -> table.writeChanges((key, value) -> writer.accept(name + '\0' + key, value)));
    }

    /** Takes back a change that was written. */
    public void restore(String storedKey, byte @Nullable [] value) {
        int zero = storedKey.indexOf('\0');
        String name = storedKey.substring(0, zero);
        String key = storedKey.substring(zero + 1);
        Table<?> table = tables.get(name);
        if (table != null) {
            table.restore(key, value);
        } else {
            unopened.computeIfAbsent(name, absent -> new HashMap<>()).compute(key, (same, old) -> value);
        }
    }
}

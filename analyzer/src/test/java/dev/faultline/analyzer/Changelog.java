package dev.faultline.analyzer;

import dev.faultline.analyzer.state.Store;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Stands in for a compacted topic that a store's changes are written to. */
public final class Changelog {
    private final NavigableMap<String, byte[]> entries = new TreeMap<>();
    private Store store = Store.saved();

    public NavigableMap<String, byte[]> entries() {
        store.writeChanges((key, value) -> entries.compute(key, (same, old) -> value));
        return entries;
    }

    /** A new store with nothing but what was written, whose changes come here from now on. */
    public Store restore() {
        Store restored = Store.saved();
        entries().forEach(restored::restore);
        store = restored;
        return restored;
    }
}

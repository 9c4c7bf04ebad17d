package dev.faultline.bench.state;

import static java.util.Objects.requireNonNullElse;

import dev.faultline.analyzer.state.Store;
import java.util.HashMap;
import java.util.Map;

/** A store that starts empty, with the size of what its changelog would hold once compacted. */
final class MeasuredStore {
    private final Store store = Store.saved();
    private final Map<String, Integer> sizes = new HashMap<>();
    private long bytes;

    Store store() {
        return store;
    }

    long bytes() {
        store.writeChanges((key, value) -> {
            Integer old = value == null ? sizes.remove(key) : sizes.put(key, key.length() + value.length);
            bytes += sizes.getOrDefault(key, 0) - requireNonNullElse(old, 0);
        });
        return bytes;
    }
}

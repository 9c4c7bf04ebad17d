package dev.faultline.bench.state;

import static java.util.Objects.requireNonNullElse;

import dev.faultline.analyzer.state.Store;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** A store that starts empty, and keeps only the size of what it would hold. */
final class MeasuredStore implements Store {
    private final Map<String, Integer> sizes = new HashMap<>();
    private long bytes;

    long bytes() {
        return bytes;
    }

    @Override
    public void put(String key, Supplier<byte[]> value) {
        int size = key.length() + value.get().length;
        bytes += size - requireNonNullElse(sizes.put(key, size), 0);
    }

    @Override
    public void delete(String key) {
        bytes -= requireNonNullElse(sizes.remove(key), 0);
    }

    @Override
    public void scan(String prefix, BiConsumer<String, byte[]> visitor) {}
}

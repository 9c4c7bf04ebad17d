package dev.faultline.analyzer.state;

import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** Durable state, as many small entries. Whoever owns it must be its only writer. */
public interface Store {
    /** For runs that end with their process. */
    Store NONE = new Store() {
        @Override
        public void put(String key, Supplier<byte[]> value) {}

        @Override
        public void delete(String key) {}

        @Override
        public void scan(String prefix, BiConsumer<String, byte[]> visitor) {}
    };

    void put(String key, Supplier<byte[]> value);

    void delete(String key);

    void scan(String prefix, BiConsumer<String, byte[]> visitor);
}

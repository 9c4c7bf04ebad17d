package dev.faultline.analyzer.signal;

import org.jspecify.annotations.Nullable;

/** Keys of stored entries. Parts are joined by a zero, which no name holds, so a key's first parts are a prefix. */
public final class Keys {
    private Keys() {}

    public static String of(@Nullable String... parts) {
        StringBuilder key = new StringBuilder();
        for (String part : parts) {
            key.append(part == null ? "" : part).append('\0');
        }
        return key.toString();
    }
}

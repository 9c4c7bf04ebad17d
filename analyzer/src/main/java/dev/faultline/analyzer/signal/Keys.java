package dev.faultline.analyzer.signal;

import org.jspecify.annotations.Nullable;

/** Keys of stored entries. Parts are joined by a zero, which no name holds. */
public final class Keys {
    private Keys() {}

    public static String of(@Nullable String... parts) {
        int length = parts.length;
        for (String part : parts) {
            length += part == null ? 0 : part.length();
        }
        StringBuilder key = new StringBuilder(length);
        for (String part : parts) {
            key.append(part == null ? "" : part).append('\0');
        }
        return key.toString();
    }
}

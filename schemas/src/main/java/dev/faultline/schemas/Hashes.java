package dev.faultline.schemas;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Short, stable hashes. Stored keys and incident ids depend on the exact construction. */
public final class Hashes {
    private static final int BYTES = 10;

    private Hashes() {}

    /** The first 12 hex digits of what sha256sum prints. */
    public static String ofContent(byte[] content) {
        return HexFormat.of().formatHex(sha256().digest(content), 0, 6);
    }

    /** The first 20 hex digits of the SHA-256 of the parts, each followed by a zero byte. */
    public static String of(@Nullable Object... parts) {
        MessageDigest digest = sha256();
        for (Object part : parts) {
            digest.update((part == null ? "" : part.toString()).getBytes(UTF_8));
            digest.update((byte) 0);
        }
        return HexFormat.of().formatHex(digest.digest(), 0, BYTES);
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }
}

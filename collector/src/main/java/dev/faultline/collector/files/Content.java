package dev.faultline.collector.files;

import dev.faultline.schemas.Encodings;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** What a file is, by its first bytes. */
enum Content {
    TEXT(null),
    GZIP(null),
    BZIP2(null),
    ZIP(null),
    TAR(null),
    JOURNAL("skipped, because it is a binary journal; export it with: journalctl --file FILE -o json"),
    OTHER_COMPRESSION("skipped, because it is packed with xz, zstd or 7-Zip; unpack it first"),
    BINARY("skipped, because it is a binary file");

    private static final int TAR_MAGIC_OFFSET = 257;

    private final @Nullable String refusal;

    Content(@Nullable String refusal) {
        this.refusal = refusal;
    }

    @Nullable
    String refusal() {
        return refusal;
    }

    static Content of(byte[] head) {
        String start = new String(head, StandardCharsets.ISO_8859_1);
        if (start.startsWith("\u001f\u008b")) {
            return GZIP;
        } else if (start.startsWith("BZh") && start.startsWith("1AY&SY", 4)) {
            return BZIP2;
        } else if (start.startsWith("PK\3\4")) {
            return ZIP;
        } else if (start.startsWith("ustar", TAR_MAGIC_OFFSET) && start.indexOf('\0') >= 0) {
            return TAR;
        } else if (start.startsWith("LPKSHHRH")) {
            return JOURNAL;
        } else if (start.startsWith("\u00fd7zXZ")
                || start.startsWith("(\u00b5/\u00fd")
                || start.startsWith("7z\u00bc\u00af")) {
            return OTHER_COMPRESSION;
        }
        return start.startsWith("__CURSOR=") || isText(new String(head, Encodings.of(head))) ? TEXT : BINARY;
    }

    /** A run of zero bytes counts once: a crash or a truncation leaves one in an ordinary log. */
    private static boolean isText(String text) {
        int odd = 0;
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            boolean continuesZeros = character == 0 && i > 0 && text.charAt(i - 1) == 0;
            odd += character < ' ' && "\t\n\r\f\b\7\33".indexOf(character) < 0 && !continuesZeros ? 1 : 0;
        }
        return odd <= 1 + text.length() / 100;
    }
}

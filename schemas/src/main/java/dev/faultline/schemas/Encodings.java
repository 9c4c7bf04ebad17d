package dev.faultline.schemas;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;

/** Tells how a text file was saved, from its first bytes. */
public final class Encodings {
    private static final int SAMPLE = 512;

    private Encodings() {}

    /** UTF-16 if a byte-order mark or the pattern of zero bytes says so, else UTF-8. */
    public static Charset of(byte[] head) {
        if (head.length >= 2 && head[0] == (byte) 0xff && head[1] == (byte) 0xfe) {
            return UTF_16LE;
        }
        if (head.length >= 2 && head[0] == (byte) 0xfe && head[1] == (byte) 0xff) {
            return UTF_16BE;
        }
        int pairs = Math.min(head.length, SAMPLE) / 2;
        int littleEndian = 0;
        int bigEndian = 0;
        for (int i = 0; i < pairs; i++) {
            littleEndian += head[2 * i] > 8 && head[2 * i + 1] == 0 ? 1 : 0;
            bigEndian += head[2 * i] == 0 && head[2 * i + 1] > 8 ? 1 : 0;
        }
        if (Math.max(littleEndian, bigEndian) * 10 <= pairs * 7) {
            return UTF_8;
        }
        return littleEndian > bigEndian ? UTF_16LE : UTF_16BE;
    }

    /** A whole file's text, with no byte-order mark and with {@code \n} line ends. */
    public static String decode(byte[] bytes) {
        Charset charset = of(bytes);
        String text = new String(bytes, charset);
        if (charset.equals(UTF_8) && text.indexOf('\uFFFD') >= 0) {
            text = new String(bytes, Charset.forName("windows-1252"));
        }
        return text.replace("\uFEFF", "").replace("\r\n", "\n").replace('\r', '\n');
    }
}

package dev.faultline.collector.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Undoes what terminals, editors and chat tools do to a line. */
final class Cleaning {
    private static final Pattern ESCAPES = Pattern.compile(
            "(?:\u001b|\u241b|\\^\\[|#033)\\[[0-9;?]{0,30}[A-Za-z]|\u001b][^\u0007\u001b]{0,2000}(?:\u0007|\u001b\\\\)|\u001b[(=>]B?");
    private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cc}\\p{Cf}&&[^\t]]");
    private static final Pattern ODD_SPACE = Pattern.compile("[\\p{Zs}\\p{Zl}\\p{Zp}]");
    private static final Pattern QUOTING = Pattern.compile("(?: {0,3}> ?){1,5}|\\*(?: |$)");
    private static final Charset WINDOWS = Charset.forName("windows-1252");

    private Cleaning() {}

    /** {@code bytesAsCharacters} says that each character is still one byte of the file. */
    static String clean(String raw, boolean bytesAsCharacters) {
        String text = raw;
        if (!isPlainAscii(text)) {
            text = ESCAPES.matcher(bytesAsCharacters ? decode(text) : text).replaceAll("");
            text = ODD_SPACE.matcher(INVISIBLE.matcher(text).replaceAll("")).replaceAll(" ");
            text = text.replace('\u201c', '"')
                    .replace('\u201d', '"')
                    .replace('\u2018', '\'')
                    .replace('\u2019', '\'');
        }
        Matcher quoting = QUOTING.matcher(text);
        text = (quoting.lookingAt() ? text.substring(quoting.end()) : text).stripTrailing();
        boolean inlineCode = text.length() > 2 && text.startsWith("`") && !text.startsWith("```");
        if (inlineCode) {
            return text.substring(1, text.length() - (text.endsWith("`") ? 1 : 0));
        }
        return text;
    }

    private static boolean isPlainAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            if (character > '~' || (character < ' ' && character != '\t')) {
                return false;
            }
        }
        return !text.contains("^[[") && !text.contains("#033[");
    }

    private static String decode(String bytes) {
        byte[] raw = bytes.getBytes(StandardCharsets.ISO_8859_1);
        String text = new String(raw, UTF_8);
        boolean onlyErrors = text.indexOf('\uFFFD') >= 0
                && text.chars().allMatch(character -> character < 128 || character == '\uFFFD');
        return onlyErrors ? new String(raw, WINDOWS) : text;
    }
}

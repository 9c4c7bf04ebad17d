package dev.faultline.analyzer.stream;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.Level;
import dev.faultline.schemas.observation.Observation;
import dev.faultline.schemas.observation.Place;
import dev.faultline.schemas.observation.Timing;
import org.jspecify.annotations.Nullable;

/** Decodes a node's live log line, as Faultline lays it out, in a fifth of the time that data binding takes. */
final class NodeLine {
    private static final int MOST_DIGITS = 18;

    private final String json;
    private final byte[] bytes;
    private int position;
    private int backslash;
    private boolean expected = true;

    private NodeLine(String json, byte[] bytes) {
        this.bytes = bytes;
        this.json = json;
        backslash = json.indexOf('\\');
    }

    /** Takes a record that is all ASCII, in both forms. Null for any other record, and for one with an escape that is not of a quote or a backslash. */
    static @Nullable Observation read(String json, byte[] bytes) {
        return new NodeLine(json, bytes).observation();
    }

    private @Nullable Observation observation() {
        String cluster = text("{\"schemaVersion\":1,\"cluster\":\"");
        String source = text(",\"source\":\"");
        long sequence = number(",\"sequence\":");
        long age = number(",\"timing\":{\"ageMillis\":");
        String node = text("},\"place\":{\"node\":\"");
        String program = text("},\"body\":{\"kind\":\"log\",\"program\":\"");
        Level level = level();
        String message = text(",\"message\":\"");
        if (!expect("}}") || position != json.length()) {
            return null;
        }
        Timing timing = new Timing(null, age, 0, false);
        return Observation.of(
                cluster, source, sequence, timing, Place.ofNode(node), new Body.Log(program, level, message));
    }

    private @Nullable Level level() {
        if (skip(",\"level\":\"info\"")) {
            return Level.INFO;
        }
        if (skip(",\"level\":\"error\"")) {
            return Level.ERROR;
        }
        return skip(",\"level\":\"warning\"") ? Level.WARNING : null;
    }

    private String text(String before) {
        int quote = expect(before) ? json.indexOf('"', position) : -1;
        if (quote < 0) {
            expected = false;
            return "";
        }
        if (backslash >= 0 && backslash < quote) {
            return unescaped();
        }
        String text = json.substring(position, quote);
        position = quote + 1;
        return text;
    }

    private String unescaped() {
        byte[] text = new byte[bytes.length - position];
        int length = 0;
        int quote = json.indexOf('"', position);
        while (backslash >= 0 && backslash < quote) {
            System.arraycopy(bytes, position, text, length, backslash - position);
            length += backslash - position;
            byte escaped = bytes[backslash + 1];
            expected &= escaped == '"' || escaped == '\\';
            text[length++] = escaped;
            position = backslash + 2;
            backslash = json.indexOf('\\', position);
            quote = quote < position ? json.indexOf('"', position) : quote;
        }
        if (quote < 0) {
            expected = false;
            return "";
        }
        System.arraycopy(bytes, position, text, length, quote - position);
        length += quote - position;
        position = quote + 1;
        return new String(text, 0, length, ISO_8859_1);
    }

    private long number(String before) {
        int start = expect(before) ? position : json.length();
        int end = start;
        while (end < json.length() && json.charAt(end) >= '0' && json.charAt(end) <= '9') {
            end++;
        }
        position = end;
        expected &= end > start && end - start <= MOST_DIGITS;
        return expected ? Long.parseLong(json, start, end, 10) : 0;
    }

    private boolean expect(String text) {
        expected = expected && skip(text);
        return expected;
    }

    private boolean skip(String text) {
        boolean found = json.startsWith(text, position);
        position += found ? text.length() : 0;
        return found;
    }
}

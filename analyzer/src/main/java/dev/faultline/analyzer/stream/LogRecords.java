package dev.faultline.analyzer.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.faultline.analyzer.rules.RuleBook;
import dev.faultline.analyzer.rules.Screen;
import dev.faultline.schemas.Json;
import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.Observation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the observation topic, which is nearly all log lines, and passes over those that no rule can use. */
final class LogRecords {
    private static final String START = "{\"schemaVersion\":1,";
    private static final String LOG = "},\"body\":{\"kind\":\"log\",";
    private static final String MESSAGE = "\"message\":\"";
    private static final String END = "\"}}";

    private final Screen screen;

    LogRecords(RuleBook book) {
        // The screen reads past backslashes, so this is how it sees the start of an escaped character.
        screen = new Screen(book, List.of("u00"));
    }

    /**
     * Null for a line of no interest. Only a record that is laid out as Faultline writes it can be passed over. Any other
     * is decoded, and so checked. In a {@code storm} most errors are of interest, so they are not screened.
     */
    @Nullable
    Observation read(byte[] record, boolean storm) {
        String json = new String(record, UTF_8);
        boolean ascii = json.length() == record.length && json.indexOf('\uFFFD') < 0;
        if (ascii && isOfNoInterest(json, record, storm)) {
            return null;
        }
        Observation line = ascii ? NodeLine.read(json, record) : null;
        return line != null ? line : Json.read(record, Observation.class);
    }

    private boolean isOfNoInterest(String json, byte[] record, boolean storm) {
        int body = json.startsWith(START) && json.endsWith(END) ? json.indexOf(LOG) : -1;
        int message = body < 0 ? -1 : json.indexOf(MESSAGE, body);
        if (message < 0 || json.startsWith("\"program\":\"" + Body.Log.SHELL, body + LOG.length())) {
            return false;
        }
        boolean serious = endsAt(json, message, "\"warning\",") || endsAt(json, message, "\"error\",");
        return !(storm && serious)
                && screen.worthOf(record, message + MESSAGE.length(), record.length - END.length(), serious)
                        == Screen.Worth.NOTHING;
    }

    private static boolean endsAt(String json, int end, String text) {
        return json.startsWith(text, end - text.length());
    }
}

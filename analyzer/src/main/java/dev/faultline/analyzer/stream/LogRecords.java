package dev.faultline.analyzer.stream;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.faultline.analyzer.rules.RuleBook;
import dev.faultline.analyzer.rules.Screen;
import dev.faultline.schemas.observation.Body;
import java.util.List;

/** Finds, without decoding them, the records on the observation topic that are log lines of no interest. */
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

    /** Only a record that is laid out as Faultline writes it can be passed over. Any other is decoded, and so checked. */
    boolean isOfNoInterest(byte[] record) {
        String json = new String(record, ISO_8859_1);
        int body = json.startsWith(START) && json.endsWith(END) ? json.indexOf(LOG) : -1;
        int message = body < 0 ? -1 : json.indexOf(MESSAGE, body);
        if (message < 0 || json.startsWith("\"program\":\"" + Body.Log.SHELL, body + LOG.length())) {
            return false;
        }
        boolean serious = endsAt(json, message, "\"warning\",") || endsAt(json, message, "\"error\",");
        return screen.worthOf(record, message + MESSAGE.length(), record.length - END.length(), serious)
                == Screen.Worth.NOTHING;
    }

    private static boolean endsAt(String json, int end, String text) {
        return json.startsWith(text, end - text.length());
    }
}

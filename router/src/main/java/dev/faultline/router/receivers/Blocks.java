package dev.faultline.router.receivers;

import dev.faultline.schemas.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Builds a Slack message. Text from outside goes only into plain-text objects, escaped, and is measured after that. */
final class Blocks {
    private static final int LONGEST_HEADER = 150;
    private static final int LONGEST_SECTION = 3000;
    /** Slack ignores these in plain text, but servers that imitate its API do not. */
    private static final Pattern MENTION = Pattern.compile("(?i)@(?=(?:channel|here|everyone|all)\\b)");

    private final List<Map<String, Object>> blocks = new ArrayList<>();

    Blocks(String header) {
        blocks.add(Map.of("type", "header", "text", plain(header, LONGEST_HEADER)));
    }

    static boolean fitsUnchanged(String text) {
        return !MENTION.matcher(text).find() && escape(text).length() <= LONGEST_SECTION;
    }

    void section(String text) {
        if (!text.isBlank()) {
            blocks.add(Map.of("type", "section", "text", plain(text, LONGEST_SECTION)));
        }
    }

    /** {@code label} must be our own words. */
    void link(String address, String label) {
        Map<String, Object> link =
                Map.of("type", "mrkdwn", "verbatim", true, "text", "<" + escape(address) + "|" + label + ">");
        blocks.add(Map.of("type", "context", "elements", List.of(link)));
    }

    /** {@code notification} is what phones and desktops show. */
    Message message(String notification) {
        return Message.json(Map.of(
                "text", fit(notification, LONGEST_SECTION), "mrkdwn", false, "unfurl_links", false, "blocks", blocks));
    }

    private static Map<String, Object> plain(String text, int limit) {
        return Map.of("type", "plain_text", "emoji", false, "text", fit(text, limit));
    }

    /** Shortens before escaping, so that no entity is cut in two. */
    private static String fit(String text, int limit) {
        String escaped = escape(text);
        for (int length = Math.min(limit, text.length()); escaped.length() > limit; length = length * 9 / 10) {
            escaped = escape(Texts.shorten(text, length));
        }
        return escaped;
    }

    private static String escape(String text) {
        return MENTION.matcher(text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"))
                .replaceAll("@\u200B");
    }
}

package dev.faultline.history.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.faultline.schemas.incident.Incident;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A place in the order of incidents, which is by start and then by id, newest first. */
public record Cursor(long firstSeen, String id) {
    private static final Pattern FORM = Pattern.compile("1:(-?\\d{1,18}):([^\\x00]+)");

    public static Cursor after(Incident incident) {
        return new Cursor(incident.firstSeen().toEpochMilli(), incident.id());
    }

    public static Cursor parse(String text) {
        Matcher parts = FORM.matcher(decoded(text));
        if (!parts.matches()) {
            throw BadQuery.of("cursor", text, "one that an earlier page gave");
        }
        return new Cursor(Long.parseLong(parts.group(1)), parts.group(2));
    }

    public String text() {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(("1:" + firstSeen + ":" + id).getBytes(UTF_8));
    }

    private static String decoded(String text) {
        try {
            return new String(Base64.getUrlDecoder().decode(text), UTF_8);
        } catch (IllegalArgumentException e) {
            return "";
        }
    }
}

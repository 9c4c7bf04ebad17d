package dev.faultline.router.notices;

import static java.util.Objects.requireNonNullElse;

import dev.faultline.schemas.Texts;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes text from logs fit for any payload. */
final class Lines {
    private static final Pattern SPACE = Pattern.compile("[\\s\\u0085\\u2028\\u2029]+");
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}]");

    private Lines() {}

    /** One line of at most {@code limit} characters, none of which takes more than three bytes in JSON. */
    static String of(@Nullable String text, int limit) {
        String line =
                SPACE.matcher(requireNonNullElse(text, "")).replaceAll(" ").strip();
        return Texts.shorten(UNPRINTABLE.matcher(line).replaceAll("\uFFFD"), limit);
    }

    /** Whether the text can be shown unchanged. */
    static boolean isFit(String text, int limit) {
        return text.length() <= limit
                && !UNPRINTABLE.matcher(text.replace('\n', ' ')).find();
    }
}

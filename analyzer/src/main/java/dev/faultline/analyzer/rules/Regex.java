package dev.faultline.analyzer.rules;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A linear-time pattern that ignores case. It compiles on first use, because a run needs few of the built-in ones. */
public final class Regex {
    /** Matching costs at most this many steps for each character. */
    private static final int LARGEST_PROGRAM = 20_000;

    private final String source;
    private final String location;
    private volatile @Nullable Pattern compiled;

    Regex(String source, String location) {
        this.source = source;
        this.location = location;
    }

    public String source() {
        return source;
    }

    public boolean foundIn(String text) {
        return pattern().matcher(text).find();
    }

    /** Like {@link #foundIn}, and adds the named groups that took part to the details. */
    public boolean capture(String text, Map<String, String> details) {
        Matcher matcher = pattern().matcher(text);
        if (!matcher.find()) {
            return false;
        }
        for (String name : pattern().namedGroups().keySet()) {
            String value = matcher.group(name);
            if (value != null && !value.isBlank()) {
                details.putIfAbsent(name, value.strip());
            }
        }
        return true;
    }

    Pattern pattern() {
        Pattern pattern = compiled;
        if (pattern == null) {
            pattern = compile();
            compiled = pattern;
        }
        return pattern;
    }

    private Pattern compile() {
        if (Repeats.expandedSize(source) > LARGEST_PROGRAM) {
            throw new RuleException(location, "the pattern is too large once its repeats are written out");
        }
        try {
            return Pattern.compile(source, Pattern.CASE_INSENSITIVE);
        } catch (PatternSyntaxException e) {
            throw new RuleException(location, "bad pattern: " + e.getDescription() + ": " + e.getPattern());
        }
    }
}

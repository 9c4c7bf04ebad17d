package dev.faultline.analyzer.rules;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A linear-time pattern that ignores case. It compiles on first use, because a run needs few of the built-in ones. */
public final class Regex {
    /** Matching costs at most this many steps for each character. */
    private static final int LARGEST_PROGRAM = 20_000;

    private static final int MOST_VERDICTS = 1_000;

    private final Map<String, Boolean> verdicts = new ConcurrentHashMap<>();
    private final String source;
    private final String location;
    private volatile @Nullable Pattern compiled;
    private volatile @Nullable Shortcuts shortcuts;

    Regex(String source, String location) {
        this.source = source;
        this.location = location;
    }

    public String source() {
        return source;
    }

    public boolean foundIn(String text) {
        return find(text, null);
    }

    /** Like {@link #foundIn}, for the few texts that are tested again and again. */
    public boolean foundInRemembering(String text) {
        if (verdicts.size() > MOST_VERDICTS) {
            verdicts.clear();
        }
        return verdicts.computeIfAbsent(text, this::foundIn);
    }

    /** Like {@link #foundIn}, and adds the named groups that took part to the details. */
    public boolean capture(String text, Map<String, String> details) {
        return find(text, details);
    }

    /** The answer of RE2/J alone, which the shortcuts must agree with. */
    boolean findLinearly(String text, @Nullable Map<String, String> details) {
        Matcher matcher = pattern().matcher(text);
        boolean found = matcher.find();
        if (found && details != null) {
            pattern().namedGroups().keySet().forEach(name -> keep(name, matcher.group(name), details));
        }
        return found;
    }

    static void keep(String name, @Nullable String value, Map<String, String> details) {
        if (value != null && !value.isBlank()) {
            details.putIfAbsent(name, value.strip());
        }
    }

    private boolean find(String text, @Nullable Map<String, String> details) {
        Shortcuts known = shortcuts;
        if (known == null) {
            known = new Shortcuts(source, location.startsWith(RuleFiles.BUILT_IN));
            shortcuts = known;
        }
        return known.find(text, details).orElseGet(() -> findLinearly(text, details));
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

package dev.faultline.analyzer.rules;

import static java.util.Objects.requireNonNull;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A linear-time pattern that ignores case. Only the parts that a text calls for are compiled, and on first use. */
public final class Regex {
    /** Matching costs at most this many steps for each character. */
    private static final int LARGEST_PROGRAM = 20_000;

    private static final int MOST_VERDICTS = 1_000;
    private static final int MOST_FORMS = 100;

    private final String source;
    private final String location;
    private final Map<String, Boolean> verdicts = new ConcurrentHashMap<>();
    private final Map<String, Pattern> forms = new ConcurrentHashMap<>();
    private volatile @Nullable Pruner pruner;

    Regex(String source, String location) {
        this.source = source;
        this.location = location;
    }

    public String source() {
        return source;
    }

    public boolean foundIn(String text) {
        Pattern pattern = formFor(text);
        return pattern != null
                && (requireNonNull(pruner).isPlainlyIn(text)
                        || pattern.matcher(text).find());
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
        if (!source.contains("<")) {
            return foundIn(text);
        }
        Pattern pattern = formFor(text);
        return pattern != null && capture(pattern, text, details);
    }

    static boolean capture(Pattern pattern, String text, Map<String, String> details) {
        Matcher matcher = pattern.matcher(text);
        if (!matcher.find()) {
            return false;
        }
        for (String name : pattern.namedGroups().keySet()) {
            String value = matcher.group(name);
            if (value != null && !value.isBlank()) {
                details.putIfAbsent(name, value.strip());
            }
        }
        return true;
    }

    /** @throws RuleException if the pattern is bad */
    Pattern compileWhole() {
        if (Repeats.expandedSize(source) > LARGEST_PROGRAM) {
            throw new RuleException(location, "the pattern is too large once its repeats are written out");
        }
        return compile(source);
    }

    private @Nullable Pattern formFor(String text) {
        Pruner known = pruner;
        if (known == null) {
            known = new Pruner(source);
            pruner = known;
        }
        if (forms.size() > MOST_FORMS) {
            forms.clear();
        }
        String form = known.pruneFor(text);
        return form == null ? null : forms.computeIfAbsent(form, this::compile);
    }

    private Pattern compile(String form) {
        try {
            return Pattern.compile(form, Pattern.CASE_INSENSITIVE);
        } catch (PatternSyntaxException e) {
            throw new RuleException(location, "bad pattern: " + e.getDescription() + ": " + e.getPattern());
        }
    }
}

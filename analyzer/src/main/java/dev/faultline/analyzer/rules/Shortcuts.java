package dev.faultline.analyzer.rules;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * Quicker ways to a pattern's answer than RE2/J, which takes about a millisecond for a long line. Text that lacks the
 * pattern's literals cannot match. A built-in pattern is then tried on the JDK's engine, with a limit on its steps that
 * keeps the time linear.
 */
final class Shortcuts {
    private static final Pattern GROUP_NAME = Pattern.compile("\\(\\?P?<(\\w+)>");
    private static final int STEPS_PER_CHARACTER = 300;

    private final List<String> literals;
    private final List<String> groups;
    private final @Nullable Pattern backtracking;

    /** Tests hold built-in patterns to the same meaning on both engines. Nothing does that for a user's. */
    Shortcuts(String source, boolean builtIn) {
        literals = RequiredLiterals.of(source);
        groups = GROUP_NAME
                .matcher(source)
                .results()
                .map(group -> group.group(1))
                .toList();
        backtracking = builtIn ? compile(source) : null;
    }

    /** Whether the pattern is found, or empty if only RE2/J can tell. */
    Optional<Boolean> find(String text, @Nullable Map<String, String> details) {
        if (!literals.isEmpty() && literals.stream().noneMatch(text.toLowerCase(Locale.ROOT)::contains)) {
            return Optional.of(false);
        }
        if (backtracking == null) {
            return Optional.empty();
        }
        try {
            Matcher matcher = backtracking.matcher(new Metered(text));
            boolean found = matcher.find();
            if (found && details != null) {
                groups.forEach(name -> Regex.keep(name, matcher.group(name), details));
            }
            return Optional.of(found);
        } catch (OutOfSteps | StackOverflowError e) {
            return Optional.empty();
        }
    }

    private static @Nullable Pattern compile(String source) {
        try {
            return Pattern.compile(source.replace("(?P<", "(?<"), Pattern.CASE_INSENSITIVE | Pattern.UNIX_LINES);
        } catch (PatternSyntaxException e) {
            return null;
        }
    }

    private static final class OutOfSteps extends RuntimeException {
        OutOfSteps() {
            super(null, null, false, false);
        }
    }

    private static final class Metered implements CharSequence {
        private final String text;
        private long steps;

        Metered(String text) {
            this.text = text;
            steps = (text.length() + 1L) * STEPS_PER_CHARACTER;
        }

        @Override
        public char charAt(int index) {
            if (--steps < 0) {
                throw new OutOfSteps();
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.substring(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}

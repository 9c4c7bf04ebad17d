package dev.faultline.analyzer.patterns;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A built-in pattern run by the JDK, which is many times faster than RE2/J on ordinary lines. It backtracks, so it may
 * read only so many characters before RE2/J takes over. Users' patterns never come here: one can loop without reading.
 */
final class QuickForm implements Form {
    private static final int READS_PER_CHARACTER = 100;

    /** The JDK tries several branches at every position, even if each is {@code anchored} to the start. */
    private record Compiled(Pattern pattern, List<String> groups, boolean anchored) {}

    private final String source;
    private final LinearForm linear;
    private volatile @Nullable Compiled compiled;

    QuickForm(String source) {
        this.source = source;
        linear = new LinearForm(source);
    }

    @Override
    public boolean find(Text text, @Nullable Map<String, String> details) {
        byte[] lowerCase = text.lowerCaseBytes();
        if (lowerCase.length != text.value().length()) {
            return linear.find(text, details);
        }
        Compiled quick = compiled;
        if (quick == null) {
            quick = translate(source);
            compiled = quick;
        }
        Matcher matcher = quick.pattern().matcher(new Rationed(lowerCase));
        try {
            if (!(quick.anchored() ? matcher.lookingAt() : matcher.find())) {
                return false;
            }
        } catch (OverBudget | StackOverflowError e) {
            return linear.find(text, details);
        }
        for (String name : quick.groups()) {
            if (details != null && matcher.start(name) >= 0) {
                Form.note(details, name, text.value().substring(matcher.start(name), matcher.end(name)));
            }
        }
        return true;
    }

    /** From RE2's syntax, ignoring case, to the JDK's for text in lower case. */
    private static Compiled translate(String source) {
        StringBuilder pattern = new StringBuilder();
        List<String> groups = new ArrayList<>();
        boolean inClass = false;
        boolean anchored = source.startsWith("^");
        int depth = 0;
        int next = 0;
        while (next < source.length()) {
            char character = source.charAt(next++);
            if (character == '\\') {
                pattern.append(character).append(source.charAt(next++));
            } else if (inClass) {
                inClass = character != ']';
                pattern.append(character == '[' || character == '&' ? "\\" : "")
                        .append(Character.toLowerCase(character));
            } else if (source.startsWith("(?P<", next - 1)) {
                int end = source.indexOf('>', next);
                groups.add(source.substring(next + "?P<".length(), end));
                pattern.append("(?").append(source, next + "?P".length(), end);
                next = end;
                depth++;
            } else if (character == '{' && (next == source.length() || !Character.isDigit(source.charAt(next)))) {
                pattern.append("\\{");
            } else {
                inClass = character == '[';
                depth += character == '(' ? 1 : character == ')' ? -1 : 0;
                anchored &= character != '|' || depth > 0 || source.startsWith("^", next);
                pattern.append(character == '$' ? "\\z" : Character.toLowerCase(character));
            }
        }
        return new Compiled(Pattern.compile(pattern.toString(), Pattern.UNIX_LINES), groups, anchored);
    }

    private static final class OverBudget extends RuntimeException {
        OverBudget() {
            super(null, null, false, false);
        }
    }

    private static final class Rationed implements CharSequence {
        private final byte[] text;
        private long reads;

        Rationed(byte[] text) {
            this.text = text;
            reads = (text.length + 1L) * READS_PER_CHARACTER;
        }

        @Override
        public char charAt(int index) {
            if (--reads < 0) {
                throw new OverBudget();
            }
            return (char) text[index];
        }

        @Override
        public int length() {
            return text.length;
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return toString().substring(start, end);
        }

        @Override
        public String toString() {
            return new String(text, US_ASCII);
        }
    }
}

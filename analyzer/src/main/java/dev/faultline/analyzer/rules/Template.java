package dev.faultline.analyzer.rules;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Text with {@code ${name}} and {@code ${name|default}} gaps. */
public final class Template {
    private static final Pattern GAP = Pattern.compile("\\$\\{([A-Za-z]\\w*)(?:\\|([^}]*))?}");
    private static final Pattern SHELL_WORD = Pattern.compile("[\\w@%+=:,./-]+");
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Cf}]");

    private record Gap(
            int start, int end, String name, @Nullable String otherwise) {}

    private final String source;
    /** Found on first use, since a run fills few of the templates that it loads. */
    private volatile @Nullable List<Gap> gaps;

    public Template(String source) {
        this.source = source;
    }

    public String source() {
        return source;
    }

    public String prose(Map<String, String> values) {
        return fill(values, value -> value);
    }

    /** Empty if it is blank, or has a gap with neither a value nor a default. */
    public Optional<String> whole(Map<String, String> values) {
        boolean known = gaps().stream().allMatch(gap -> values.containsKey(gap.name()) || gap.otherwise() != null);
        return known ? Optional.of(prose(values)).filter(text -> !text.isBlank()) : Optional.empty();
    }

    /** Each value stays one inert word. One that could pass for an option is left unknown. */
    public String command(Map<String, String> values) {
        return fill(values, value -> {
            if (value.startsWith("-")) {
                return null;
            }
            return SHELL_WORD.matcher(value).matches() ? value : "'" + value.replace("'", "'\\''") + "'";
        });
    }

    private String fill(Map<String, String> values, Function<String, @Nullable String> quote) {
        StringBuilder text = new StringBuilder();
        int copied = 0;
        for (Gap gap : gaps()) {
            String value = values.get(gap.name());
            String shown =
                    value == null ? null : quote.apply(CONTROL.matcher(value).replaceAll(" "));
            text.append(source, copied, gap.start())
                    .append(shown != null ? shown : requireNonNullElse(gap.otherwise(), "<" + gap.name() + ">"));
            copied = gap.end();
        }
        return copied == 0
                ? source
                : text.append(source, copied, source.length()).toString();
    }

    private List<Gap> gaps() {
        List<Gap> known = gaps;
        if (known == null) {
            known = GAP.matcher(source)
                    .results()
                    .map(gap -> new Gap(gap.start(), gap.end(), gap.group(1), gap.group(2)))
                    .toList();
            gaps = known;
        }
        return known;
    }
}

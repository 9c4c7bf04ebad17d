package dev.faultline.analyzer.patterns;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A pattern run by RE2/J, which takes linear time whatever the pattern and the text. It is compiled on first use. */
final class LinearForm implements Form {
    private final String source;
    private volatile @Nullable Pattern compiled;

    LinearForm(String source) {
        this.source = source;
    }

    @Override
    public boolean find(Text text, @Nullable Map<String, String> details) {
        Pattern pattern = pattern();
        Matcher matcher = pattern.matcher(text.value());
        boolean found = matcher.find();
        if (found && details != null) {
            pattern.namedGroups().keySet().forEach(name -> Form.note(details, name, matcher.group(name)));
        }
        return found;
    }

    Pattern pattern() {
        Pattern pattern = compiled;
        if (pattern == null) {
            pattern = Pattern.compile(source, Pattern.CASE_INSENSITIVE);
            compiled = pattern;
        }
        return pattern;
    }
}

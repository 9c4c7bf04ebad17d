package dev.faultline.analyzer.patterns;

import com.google.re2j.PatternSyntaxException;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A linear-time pattern that ignores case. Only the parts that a text calls for are compiled, and on first use. */
public final class Regex {
    /** Matching costs at most this many steps for each character. */
    private static final int LARGEST_PROGRAM = 20_000;

    /** A shorter literal turns up by chance in generated names, as one of hex digits does in ids. */
    private static final int SHORTEST_TELLING = 4;

    private static final int MOST_VERDICTS = 1_000;
    private static final int MOST_FORMS = 100;
    private static final Vocabulary NO_WORDS = new Vocabulary(List.of());

    private final String source;
    private final boolean builtIn;
    private final Map<String, Boolean> verdicts = new ConcurrentHashMap<>();
    private final Map<String, Form> forms = new ConcurrentHashMap<>();
    private volatile @Nullable Pruner pruner;

    /** One that is not built in must pass {@link #problem} before any other use. */
    public Regex(String source, boolean builtIn) {
        this.source = source;
        this.builtIn = builtIn;
    }

    public String source() {
        return source;
    }

    public Optional<String> problem() {
        if (Repeats.expandedSize(source) > LARGEST_PROGRAM) {
            return Optional.of("the pattern is too large once its repeats are written out");
        }
        try {
            new LinearForm(source).pattern();
            return Optional.empty();
        } catch (PatternSyntaxException e) {
            return Optional.of("bad pattern: " + e.getDescription() + ": " + e.getPattern());
        }
    }

    /** The literals, in lower case, that a vocabulary needs in order to prune it. */
    public void addLiteralsTo(Collection<String> literals) {
        pruner().forEachLiteral(literal -> {
            if (literal.length() >= SHORTEST_TELLING && !isHex(literal)) {
                literals.add(literal);
            }
        });
    }

    /** For the few texts that are tested again and again, such as programs' names. */
    public boolean foundInRemembering(String value) {
        if (verdicts.size() > MOST_VERDICTS) {
            verdicts.clear();
        }
        Boolean known = verdicts.get(value);
        return known != null ? known : verdicts.computeIfAbsent(value, this::foundIn);
    }

    Form formFor(Pruner.Contents contents) {
        String form = pruner().pruneFor(contents);
        if (form == null) {
            return Form.Settled.NEVER;
        }
        if (!form.contains("<") && pruner().isPlainlyIn(contents)) {
            return Form.Settled.ALWAYS;
        }
        if (forms.size() > MOST_FORMS) {
            forms.clear();
        }
        return forms.computeIfAbsent(form, builtIn && pruner().understands() ? QuickForm::new : LinearForm::new);
    }

    private boolean foundIn(String value) {
        Text text = new Text(value, NO_WORDS.outlookOf(""));
        return formFor(value.toLowerCase(Locale.ROOT)::contains).find(text, null);
    }

    private static boolean isHex(String literal) {
        int length = 0;
        while (length < literal.length() && Character.digit(literal.charAt(length), 16) >= 0) {
            length++;
        }
        return length == literal.length();
    }

    private Pruner pruner() {
        Pruner known = pruner;
        if (known == null) {
            known = new Pruner(source);
            pruner = known;
        }
        return known;
    }
}

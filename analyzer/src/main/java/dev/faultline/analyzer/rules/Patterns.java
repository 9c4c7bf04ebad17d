package dev.faultline.analyzer.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads patterns, with their {@code {{fragments}}} written out. */
final class Patterns {
    private static final Pattern REFERENCE = Pattern.compile("\\{\\{([A-Za-z][\\w-]*)}}");
    private static final int DEEPEST = 10;
    private static final int LONGEST = 20_000;

    private final Map<String, YamlNode> fragments;
    private final List<Regex> all = new ArrayList<>();

    Patterns(Map<String, YamlNode> fragments) {
        this.fragments = fragments;
    }

    List<Regex> list(YamlNode parent, String key) {
        return parent.list(key).stream().map(this::read).toList();
    }

    Guard guard(YamlNode parent, String key) {
        Map<String, Regex> tests = new TreeMap<>();
        parent.map(key).forEach((name, pattern) -> tests.put(name, read(pattern)));
        return new Guard(tests);
    }

    /** Refuses the first bad pattern among those read so far. */
    void compileAll() {
        fragments.values().forEach(fragment -> read(fragment).compileWhole());
        all.forEach(Regex::compileWhole);
    }

    private Regex read(YamlNode node) {
        Regex regex = new Regex(expand(node, 0), node.location());
        all.add(regex);
        return regex;
    }

    private String expand(YamlNode node, int depth) {
        if (depth > DEEPEST) {
            throw node.problem("fragments refer to each other in a cycle");
        }
        String expanded = !node.text().contains("{{")
                ? node.text()
                : REFERENCE.matcher(node.text()).replaceAll(reference -> {
                    YamlNode fragment = fragments.get(reference.group(1));
                    if (fragment == null) {
                        throw node.problem("unknown fragment \"" + reference.group(1) + "\"");
                    }
                    return Matcher.quoteReplacement("(?:" + expand(fragment, depth + 1) + ")");
                });
        if (expanded.length() > LONGEST) {
            throw node.problem("the pattern is longer than " + LONGEST + " characters");
        }
        return expanded;
    }
}

package dev.faultline.analyzer.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Works out literals, in lower case, of which every match of a pattern holds at least one. */
final class RequiredLiterals {
    /** Escapes and classes whose end is not found by skipping one character, or the next bracket. */
    private static final Pattern TOO_CLEVER = Pattern.compile("\\\\[xpPQ0-9]|\\[:|\\[\\^?]");

    private static final Pattern GROUP_START = Pattern.compile("\\((?:\\?(?:P?<\\w+>|[a-zA-Z-]*+:?))?");
    private static final Pattern REPEAT = Pattern.compile("(?:[*+?]|\\{\\d+(?:,\\d*)?})\\??");
    private static final int SHORTEST = 3;

    private final String pattern;
    private int position;

    private RequiredLiterals(String pattern) {
        this.pattern = pattern;
    }

    /** Empty if no such literals are known. */
    static List<String> of(String pattern) {
        return TOO_CLEVER.matcher(pattern).find() ? List.of() : new RequiredLiterals(pattern).alternatives();
    }

    private List<String> alternatives() {
        List<List<String>> branches = new ArrayList<>(List.of(sequence()));
        while (position < pattern.length() && pattern.charAt(position++) == '|') {
            branches.add(sequence());
        }
        return branches.stream().anyMatch(List::isEmpty)
                ? List.of()
                : branches.stream().flatMap(List::stream).distinct().toList();
    }

    private List<String> sequence() {
        List<String> best = List.of();
        StringBuilder run = new StringBuilder();
        while (position < pattern.length() && pattern.charAt(position) != '|' && pattern.charAt(position) != ')') {
            List<String> group = List.of();
            char literal = 0;
            if (skip(GROUP_START).isEmpty()) {
                literal = atom();
            } else {
                group = alternatives();
            }
            String repeat = skip(REPEAT);
            boolean required = repeat.isEmpty() || repeat.startsWith("+");
            if (literal != 0 && required) {
                run.append(Character.toLowerCase(literal));
            }
            if (literal == 0 || !repeat.isEmpty()) {
                best = better(better(best, List.of(run.toString())), required ? group : List.of());
                run.setLength(0);
            }
        }
        return better(best, List.of(run.toString()));
    }

    /** The character that the next atom stands for, or zero if it is not one plain character. */
    private char atom() {
        char first = pattern.charAt(position++);
        if (first == '\\' && position < pattern.length()) {
            char escaped = pattern.charAt(position++);
            return Character.isLetter(escaped) ? 0 : escaped;
        }
        if (first == '[') {
            while (position < pattern.length() && pattern.charAt(position) != ']') {
                position += pattern.charAt(position) == '\\' ? 2 : 1;
            }
            position++;
            return 0;
        }
        return first > '~' || ".^$".indexOf(first) >= 0 ? 0 : first;
    }

    private String skip(Pattern token) {
        Matcher matcher = token.matcher(pattern).region(Math.min(position, pattern.length()), pattern.length());
        if (!matcher.lookingAt()) {
            return "";
        }
        position = matcher.end();
        return matcher.group();
    }

    private static List<String> better(List<String> best, List<String> other) {
        return shortest(other) >= SHORTEST && shortest(other) > shortest(best) ? other : best;
    }

    private static int shortest(List<String> literals) {
        return literals.stream().mapToInt(String::length).min().orElse(0);
    }
}

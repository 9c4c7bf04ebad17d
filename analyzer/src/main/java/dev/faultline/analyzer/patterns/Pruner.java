package dev.faultline.analyzer.patterns;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a pattern down to the branches whose literals a given text holds. The rest could not match anyway, and RE2/J
 * pays for every branch at every character.
 */
final class Pruner {
    /** Escapes and classes whose end takes more than this parser knows, and flags that reach across branches. */
    private static final Pattern TOO_CLEVER =
            Pattern.compile("\\\\[xpPQ0-9]|\\[:\\^?[a-z]+:]|\\[\\^?]|\\(\\?[a-zA-Z-]*\\)");

    private static final Pattern GROUP_START = Pattern.compile("\\((?:\\?(?:P?<\\w+>|[a-zA-Z-]*+:))?");
    private static final Pattern REPEAT = Pattern.compile("(?:[*+?]|\\{\\d+(?:,\\d*)?})\\??");
    /** Matches nothing but the empty text. It keeps apart what stood on either side of a dropped group. */
    private static final String NOTHING = "(?:)";

    /** What is known of the literals in a text. They are given in lower case. */
    interface Contents {
        boolean holds(String literal);

        default boolean lacks(String literal) {
            return !holds(literal);
        }
    }

    private sealed interface Part {}

    private record Atoms(String source) implements Part {}

    private record Group(String opening, List<Branch> branches, String repeat) implements Part {}

    /** Every match of the branch holds all of its literals, which are in lower case. A plain branch is one literal. */
    private record Branch(List<Part> parts, List<String> literals, boolean plain) {}

    private final String pattern;
    private final List<Branch> branches;
    private final boolean understood;
    private int position;

    /** The pattern must be valid. */
    Pruner(String pattern) {
        this.pattern = pattern.startsWith("(?i)") ? pattern.substring("(?i)".length()) : pattern;
        understood = !isTooClever(this.pattern);
        branches = !understood ? List.of(new Branch(List.of(new Atoms(pattern)), List.of(), false)) : readBranches();
    }

    /** Whether the pattern keeps to the syntax that most dialects share. */
    boolean understands() {
        return understood;
    }

    void forEachLiteral(Consumer<String> visitor) {
        visit(branches, visitor);
    }

    /** A pattern that matches the text just as the whole one does, or null if that cannot match it. */
    @Nullable
    String pruneFor(Contents text) {
        StringBuilder pruned = new StringBuilder();
        return write(branches, text, pruned) ? pruned.toString() : null;
    }

    /** Whether a branch that is a mere literal settles it, so that no pattern need run. */
    boolean isPlainlyIn(Contents text) {
        return holdsPlainBranch(branches, text);
    }

    private static void visit(List<Branch> branches, Consumer<String> visitor) {
        for (Branch branch : branches) {
            branch.literals().forEach(visitor);
            for (Part part : branch.parts()) {
                if (part instanceof Group group) {
                    visit(group.branches(), visitor);
                }
            }
        }
    }

    /** Every such construct starts with one of three characters, and trying the pattern only there saves start-up time. */
    private static boolean isTooClever(String pattern) {
        Matcher clever = TOO_CLEVER.matcher(pattern);
        for (char start : "\\[(".toCharArray()) {
            for (int at = pattern.indexOf(start); at >= 0; at = pattern.indexOf(start, at + 1)) {
                if (!pattern.startsWith("(?:", at)
                        && clever.region(at, pattern.length()).lookingAt()) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean holdsPlainBranch(List<Branch> branches, Contents text) {
        for (Branch branch : branches) {
            boolean found = branch.plain()
                    ? text.holds(branch.literals().get(0))
                    : branch.parts().size() == 1
                            && branch.parts().get(0) instanceof Group group
                            && group.repeat().isEmpty()
                            && group.opening().equals("(?:")
                            && holdsPlainBranch(group.branches(), text);
            if (found) {
                return true;
            }
        }
        return false;
    }

    private static boolean write(List<Branch> branches, Contents text, StringBuilder pruned) {
        boolean any = false;
        for (Branch branch : branches) {
            int start = pruned.length();
            if (write(branch, text, pruned.append(any ? "|" : ""))) {
                any = true;
            } else {
                pruned.setLength(start);
            }
        }
        return any;
    }

    private static boolean write(Branch branch, Contents text, StringBuilder pruned) {
        for (String literal : branch.literals()) {
            if (text.lacks(literal)) {
                return false;
            }
        }
        for (Part part : branch.parts()) {
            int start = pruned.length();
            if (!(part instanceof Group group)) {
                pruned.append(((Atoms) part).source());
            } else if (write(group.branches(), text, pruned.append(group.opening()))) {
                pruned.append(')').append(group.repeat());
            } else if (isOptional(group.repeat())) {
                pruned.replace(start, pruned.length(), NOTHING);
            } else {
                return false;
            }
        }
        return true;
    }

    private List<Branch> readBranches() {
        List<Branch> read = new ArrayList<>(List.of(readBranch()));
        while (position < pattern.length() && pattern.charAt(position++) == '|') {
            read.add(readBranch());
        }
        return read;
    }

    private Branch readBranch() {
        List<Part> parts = new ArrayList<>();
        StringBuilder literals = new StringBuilder();
        int atomsStart = position;
        while (position < pattern.length() && pattern.charAt(position) != '|' && pattern.charAt(position) != ')') {
            if (pattern.charAt(position) == '(') {
                parts.add(new Atoms(pattern.substring(atomsStart, position)));
                parts.add(new Group(skip(GROUP_START), readBranches(), skip(REPEAT)));
                atomsStart = position;
                literals.append('\0');
            } else {
                char literal = readAtom();
                String repeat = skip(REPEAT);
                if (repeat.isEmpty()) {
                    literals.append(Character.toLowerCase(literal));
                } else {
                    literals.append(isOptional(repeat) ? '\0' : Character.toLowerCase(literal))
                            .append('\0');
                }
            }
        }
        parts.add(new Atoms(pattern.substring(atomsStart, position)));
        parts.removeIf(new Atoms("")::equals);
        return new Branch(parts, longerThanOne(literals), literals.length() > 1 && literals.indexOf("\0") < 0);
    }

    private static List<String> longerThanOne(StringBuilder separatedByZeros) {
        List<String> literals = new ArrayList<>();
        for (String literal : separatedByZeros.toString().split("\0")) {
            if (literal.length() > 1) {
                literals.add(literal);
            }
        }
        return literals;
    }

    /** The character that the atom stands for, or zero if it is not one plain character. */
    private char readAtom() {
        char first = pattern.charAt(position++);
        if (first == '\\' && position < pattern.length()) {
            char escaped = pattern.charAt(position++);
            return Character.isLetter(escaped) ? '\0' : escaped;
        }
        if (first == '[') {
            while (position < pattern.length() && pattern.charAt(position) != ']') {
                position += pattern.charAt(position) == '\\' ? 2 : 1;
            }
            position = Math.min(position + 1, pattern.length());
            return '\0';
        }
        return first > '~' || ".^$".indexOf(first) >= 0 ? '\0' : first;
    }

    private String skip(Pattern token) {
        if (position >= pattern.length() || "(*+?{".indexOf(pattern.charAt(position)) < 0) {
            return "";
        }
        Matcher matcher = token.matcher(pattern).region(position, pattern.length());
        position = matcher.lookingAt() ? matcher.end() : position;
        return pattern.substring(matcher.regionStart(), position);
    }

    private static boolean isOptional(String repeat) {
        return repeat.startsWith("*") || repeat.startsWith("?") || repeat.startsWith("{0");
    }
}

package dev.faultline.analyzer.rules;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds which rules' literals occur in a text, ignoring case, in one pass. It is an Aho-Corasick automaton in one flat
 * table, because every line of every source goes through it and the libraries allocate for each character or match.
 */
final class LiteralIndex {
    private final char[] classes = new char[Character.MAX_VALUE + 1];
    private final int width;
    private final int[] next;
    private final @Nullable BitSet[] owners;

    /** Each list's position is the number that a search reports for it. */
    LiteralIndex(List<List<String>> literalsByOwner) {
        int classCount = 1;
        int states = 1;
        for (List<String> literals : literalsByOwner) {
            for (String literal : literals) {
                states += literal.length();
                for (int i = 0; i < literal.length(); i++) {
                    char character = literal.charAt(i);
                    if (classes[character] == 0) {
                        classes[character] = (char) classCount;
                        classes[Character.toLowerCase(character)] = (char) classCount;
                        classes[Character.toUpperCase(character)] = (char) classCount++;
                    }
                }
            }
        }
        width = classCount;
        next = new int[states * width];
        owners = new BitSet[states];
        addLiterals(literalsByOwner);
        addFallbacks(states);
    }

    BitSet search(String text) {
        BitSet found = new BitSet();
        int state = 0;
        for (int i = 0; i < text.length(); i++) {
            state = next[state * width + classes[text.charAt(i)]];
            BitSet ending = owners[state];
            if (ending != null) {
                found.or(ending);
            }
        }
        return found;
    }

    private void addLiterals(List<List<String>> literalsByOwner) {
        int used = 1;
        for (int owner = 0; owner < literalsByOwner.size(); owner++) {
            for (String literal : literalsByOwner.get(owner)) {
                int state = 0;
                for (int i = 0; i < literal.length(); i++) {
                    int cell = state * width + classes[literal.charAt(i)];
                    if (next[cell] == 0) {
                        next[cell] = used++;
                    }
                    state = next[cell];
                }
                ownersOf(state).set(owner);
            }
        }
    }

    private void addFallbacks(int states) {
        int[] fallback = new int[states];
        int[] queue = new int[states];
        int queued = 1;
        for (int head = 0; head < queued; head++) {
            int state = queue[head];
            BitSet inherited = owners[fallback[state]];
            if (inherited != null) {
                ownersOf(state).or(inherited);
            }
            for (int column = 0; column < width; column++) {
                int child = next[state * width + column];
                int viaFallback = state == 0 ? 0 : next[fallback[state] * width + column];
                if (child == 0) {
                    next[state * width + column] = viaFallback;
                } else {
                    fallback[child] = viaFallback;
                    queue[queued++] = child;
                }
            }
        }
    }

    private BitSet ownersOf(int state) {
        BitSet set = owners[state];
        if (set == null) {
            set = new BitSet();
            owners[state] = set;
        }
        return set;
    }
}

package dev.faultline.analyzer.patterns;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Finds which literals occur in a text, ignoring case, in one pass. It is an Aho-Corasick automaton in one flat table,
 * because every line of every source goes through it and the libraries allocate for each character or match.
 */
public final class LiteralIndex {
    /** Set in a cell of the table when a literal ends in the state that it leads to. */
    private static final int ENDING = Integer.MIN_VALUE;

    private static final int ROW = Integer.MAX_VALUE;
    private static final int BYTES = 256;
    private static final int SHORTEST_QUARTERED = 48;
    private static final String ODD_BYTE = "\1";

    private final char[] classes = new char[Character.MAX_VALUE + 1];
    private final int width;
    private final int[] next;

    /** For each state, one more than the number of its literal, or zero. */
    private final int[] literalAt;

    /** For each state, the one that stands for the longest proper ending of its text. */
    private final int[] fallback;

    /** The literals are in lower case and distinct, and a search reports their positions. */
    LiteralIndex(List<String> literals) {
        int classCount = 1;
        List<char[]> spelled = literals.stream().map(String::toCharArray).toList();
        for (char[] literal : spelled) {
            for (char character : literal) {
                if (classes[character] == 0) {
                    classes[character] = (char) classCount;
                    classes[Character.toUpperCase(character)] = (char) classCount++;
                }
            }
        }
        // The last column is for characters that leave the state as it is.
        width = classCount + 1;
        Trie trie = new Trie(spelled, classes);
        literalAt = trie.literalAt;
        fallback = new int[trie.size];
        next = new int[trie.size * width];
        fill(trie);
    }

    /**
     * An index for text as it stands in a file or in JSON. It reads past backslashes, and reports a byte that is not
     * printable ASCII as the literal after the last.
     */
    public static LiteralIndex forRawBytes(List<String> literals) {
        List<String> all = new ArrayList<>(literals);
        all.add(ODD_BYTE);
        LiteralIndex index = new LiteralIndex(all);
        for (int value = 0; value < BYTES; value++) {
            if ((value < ' ' && value != '\t') || value > '~') {
                index.classes[value] = index.classes[ODD_BYTE.charAt(0)];
            }
        }
        index.classes['\\'] = (char) (index.width - 1);
        return index;
    }

    /** The same as for the text's bytes, if it has one byte for each character. */
    public long fingerprint(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        if (bytes.length == text.length()) {
            return fingerprint(bytes, 0, bytes.length);
        }
        long fingerprint = 0;
        int cell = 0;
        for (int i = 0; i < text.length(); i++) {
            cell = next[(cell & ROW) + classes[text.charAt(i)]];
            fingerprint += markOf(cell);
        }
        return fingerprint;
    }

    /**
     * Texts with one fingerprint hold the same literals. It is a sum over the states in which a literal ends.
     * Each step waits for the memory that the last one read, so four quarters are walked at once.
     */
    public long fingerprint(byte[] text, int from, int to) {
        int quarter = to - from < SHORTEST_QUARTERED ? 0 : (to - from) / 4;
        long fingerprint = 0;
        int first = 0;
        int second = 0;
        int third = 0;
        int fourth = 0;
        // The JVM's first compiler would read the fields again at every step.
        int[] table = next;
        char[] columns = classes;
        for (int at = from, half = from + 2 * quarter, end = from + quarter; at < end; at++, half++) {
            first = table[first + columns[text[at] & 0xff]];
            second = table[second + columns[text[at + quarter] & 0xff]];
            third = table[third + columns[text[half] & 0xff]];
            fourth = table[fourth + columns[text[half + quarter] & 0xff]];
            if ((first | second | third | fourth) < 0) {
                fingerprint += markOf(first) + markOf(second) + markOf(third) + markOf(fourth);
                first &= ROW;
                second &= ROW;
                third &= ROW;
                fourth &= ROW;
            }
        }
        for (int at = from + 4 * quarter; at < to; at++) {
            fourth = step(fourth, text[at]);
            fingerprint += markOf(fourth);
        }
        return fingerprint
                + seam(first, text, from + quarter, to)
                + seam(second, text, from + 2 * quarter, to)
                + seam(third, text, from + 3 * quarter, to);
    }

    public BitSet search(String text) {
        BitSet found = new BitSet();
        int cell = 0;
        for (int i = 0; i < text.length(); i++) {
            cell = next[(cell & ROW) + classes[text.charAt(i)]];
            for (int state = cell < 0 ? (cell & ROW) / width : 0; state != 0; state = fallback[state]) {
                if (literalAt[state] != 0) {
                    found.set(literalAt[state] - 1);
                }
            }
        }
        return found;
    }

    /** What a walk that began afresh here has missed, until it falls in with the walk that came from before. */
    private long seam(int before, byte[] text, int from, int to) {
        long missed = 0;
        int carried = before;
        int fresh = 0;
        for (int at = from; at < to && carried != fresh; at++) {
            carried = step(carried, text[at]);
            fresh = step(fresh, text[at]);
            missed += markOf(carried) - markOf(fresh);
        }
        return missed;
    }

    private int step(int cell, byte character) {
        return next[(cell & ROW) + classes[character & 0xff]];
    }

    /** Zero, unless a literal ends in the cell's state. It is not linear, so that different sums do not coincide. */
    private static long markOf(int cell) {
        long mixed = (cell & (cell >> 31)) * 0x9E3779B97F4A7C15L;
        return (mixed ^ (mixed >>> 32)) * mixed;
    }

    /** Breadth first, so that each row can start as a copy of its fallback's. */
    private void fill(Trie trie) {
        int[] queue = new int[trie.size];
        int queued = 1;
        for (int head = 0; head < queued; head++) {
            int state = queue[head];
            int row = state * width;
            System.arraycopy(next, fallback[state] * width, next, row, width);
            next[row + width - 1] = row;
            for (int child = trie.firstChild[state]; child != 0; child = trie.sibling[child]) {
                int inherited = next[row + trie.column[child]];
                fallback[child] = (inherited & ROW) / width;
                next[row + trie.column[child]] = child * width | (literalAt[child] != 0 ? ENDING : inherited & ENDING);
                queue[queued++] = child;
            }
        }
    }

    private static final class Trie {
        private final int[] firstChild;
        private final int[] sibling;
        private final int[] literalAt;
        private final char[] column;
        private int size = 1;

        Trie(List<char[]> literals, char[] classes) {
            int most = 1 + literals.stream().mapToInt(literal -> literal.length).sum();
            firstChild = new int[most];
            sibling = new int[most];
            literalAt = new int[most];
            column = new char[most];
            for (int number = 0; number < literals.size(); number++) {
                int state = 0;
                for (char character : literals.get(number)) {
                    state = childOf(state, classes[character]);
                }
                literalAt[state] = number + 1;
            }
        }

        private int childOf(int state, char wanted) {
            for (int child = firstChild[state]; child != 0; child = sibling[child]) {
                if (column[child] == wanted) {
                    return child;
                }
            }
            column[size] = wanted;
            sibling[size] = firstChild[state];
            firstChild[state] = size;
            return size++;
        }
    }
}

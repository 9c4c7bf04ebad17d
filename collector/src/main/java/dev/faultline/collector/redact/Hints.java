package dev.faultline.collector.redact;

import java.util.ArrayList;
import java.util.List;

/** Finds in one pass which groups of words occur in a text, ignoring case. */
final class Hints {
    private static final int LETTER_BITS = 6;
    private static final int LETTERS = 1 << LETTER_BITS;

    private final List<String> words = new ArrayList<>();
    private final List<Integer> groupOfWord = new ArrayList<>();

    /** For each pair of characters, the words that may start with it. */
    private final long[] byStart = new long[LETTERS * LETTERS];

    Hints(List<List<String>> groups) {
        for (int group = 0; group < groups.size(); group++) {
            for (String word : groups.get(group)) {
                for (int second = 0; second < LETTERS; second++) {
                    if (word.length() == 1 || second == letterOf(word.charAt(1))) {
                        byStart[letterOf(word.charAt(0)) * LETTERS + second] |= 1L << words.size();
                    }
                }
                words.add(word);
                groupOfWord.add(group);
            }
        }
        if (words.size() > Long.SIZE) {
            throw new IllegalArgumentException("more than " + Long.SIZE + " hints");
        }
    }

    /** A bit for each group, by its position. */
    long groupsIn(String text) {
        long groups = 0;
        int pair = text.isEmpty() ? 0 : letterOf(text.charAt(0));
        for (int at = 0; at < text.length(); at++) {
            pair = (pair & (LETTERS - 1)) * LETTERS + (at + 1 < text.length() ? letterOf(text.charAt(at + 1)) : 0);
            for (long rest = byStart[pair]; rest != 0; rest &= rest - 1) {
                int number = Long.numberOfTrailingZeros(rest);
                String word = words.get(number);
                if (text.regionMatches(true, at, word, 0, word.length())) {
                    groups |= 1L << groupOfWord.get(number);
                }
            }
        }
        return groups;
    }

    /** The same for both cases of an ASCII letter, and different for letters and digits. */
    private static int letterOf(char character) {
        return (character & 0x1f) | ((character & 0x40) >> 1);
    }
}

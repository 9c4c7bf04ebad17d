package dev.faultline.analyzer.signal;

import static java.util.Comparator.comparingLong;

import java.util.Comparator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Matches that came close together, with the earliest as their example.
 *
 * @param sequence the example's sequence number in its source
 */
public record Span(
        long first,
        long last,
        long count,
        String text,
        Map<String, String> details,
        long sequence,
        @Nullable Long line) {
    /** The detail that holds a node which the text speaks of, when nothing else gives one. */
    public static final String NAMED_NODE = "namedNode";

    static final Comparator<Span> ORDER =
            comparingLong(Span::first).thenComparingLong(Span::sequence).thenComparing(Span::text);

    public Span stretched(long newLast, long newCount) {
        return new Span(first, newLast, newCount, text, details, sequence, line);
    }

    /** The other must not come earlier. */
    Span join(Span later, boolean sumCounts) {
        long total = sumCounts ? count + later.count : Math.max(count, later.count);
        return new Span(first, Math.max(last, later.last), total, text, details, sequence, line);
    }
}

package dev.faultline.analyzer.state;

import static java.util.Objects.requireNonNull;

import dev.faultline.analyzer.signal.Fact;
import dev.faultline.analyzer.signal.Notes;
import dev.faultline.analyzer.signal.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjLongConsumer;

/** {@link Notes} that nobody has asked for yet, on numbered pages in the order of their arrival. */
public final class Notebook {
    private static final int PAGE = 32;
    /** Stands in for a line that has been taken, so that the others keep their numbers. */
    private static final String TAKEN = "";

    private final Table<Notes> pages;
    private final HashChains index;

    public Notebook(Table<Notes> pages) {
        this.pages = pages;
        long first = pages.rows().stream()
                .mapToLong(row -> Long.parseLong(row.key()))
                .min()
                .orElse(0);
        index = new HashChains(first * PAGE);
        for (long page = first; page < first + pages.size(); page++) {
            rowOf(page * PAGE)
                    .value()
                    .lines()
                    .forEach(line -> index.add(Notes.headingOf(line).hashCode()));
        }
    }

    public void add(Notes notes, long time) {
        List<String> lines = notes.lines();
        for (int added = 0, count; added < lines.size(); added += count) {
            count = Math.min(lines.size() - added, PAGE - (int) (index.end() % PAGE));
            List<String> some = lines.subList(added, added + count);
            pages.merge(keyOf(index.end()), new Notes(new ArrayList<>(some)), time, (page, more) -> {
                page.lines().addAll(some);
                return page;
            });
            some.forEach(line -> index.add(Notes.headingOf(line).hashCode()));
        }
    }

    /** Removes the notes on every subject of this one's kind and name, and gives them oldest first, each with about when it came. */
    public void take(Subject subject, ObjLongConsumer<Fact.Cumulative> taker) {
        String heading = Notes.headingOf(subject);
        for (long number :
                index.remove(heading.hashCode(), found -> lineAt(found).startsWith(heading))) {
            Table.Row<Notes> page = rowOf(number);
            String line = page.value().lines().set((int) (number % PAGE), TAKEN);
            pages.put(page.key(), page.value(), page.touched());
            taker.accept(Notes.factOf(line), page.touched());
        }
    }

    /** Drops pages from the front, as long as they were last added to before the time. */
    public void forget(long before) {
        long start = index.start();
        while (start < index.end() && rowOf(start).touched() < before) {
            pages.remove(keyOf(start));
            start += PAGE;
        }
        index.startAt(start);
    }

    private String lineAt(long number) {
        return rowOf(number).value().lines().get((int) (number % PAGE));
    }

    private Table.Row<Notes> rowOf(long number) {
        return requireNonNull(pages.row(keyOf(number)));
    }

    private static String keyOf(long number) {
        return Long.toString(number / PAGE);
    }
}

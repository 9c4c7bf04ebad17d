package dev.faultline.analyzer.state;

import static java.util.Objects.requireNonNull;

import dev.faultline.analyzer.signal.Notes;
import dev.faultline.analyzer.signal.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjLongConsumer;

/** {@link Notes} that nobody had asked for when they came, on numbered pages in that order. A stored line may be blank. */
public final class NoteLog {
    private static final int PAGE = 32;

    private final Table<Notes> pages;
    private final HashChains byHeading;
    /** One name can recur in thousands of namespaces, so a subject that gives its own is not looked up by name alone. */
    private final HashChains bySubject;

    public NoteLog(Table<Notes> pages) {
        this.pages = pages;
        long first = pages.rows().stream()
                .mapToLong(row -> Long.parseLong(row.key()))
                .min()
                .orElse(0);
        byHeading = new HashChains(first * PAGE);
        bySubject = new HashChains(first * PAGE);
        for (long page = first; page < first + pages.size(); page++) {
            rowOf(page * PAGE).value().lines().forEach(this::index);
        }
    }

    public void add(Notes notes, long time) {
        List<String> lines = notes.lines();
        for (int added = 0, count; added < lines.size(); added += count) {
            count = Math.min(lines.size() - added, PAGE - (int) (byHeading.end() % PAGE));
            List<String> some = lines.subList(added, added + count);
            pages.merge(keyOf(byHeading.end()), new Notes(new ArrayList<>(some)), time, (page, more) -> {
                page.lines().addAll(some);
                return page;
            });
            some.forEach(this::index);
        }
    }

    /** The notes of one type on every subject that might be this one. */
    public <T> List<T> about(Subject subject, Class<T> type) {
        String heading = subject.heading();
        List<T> facts = new ArrayList<>();
        boolean qualified = !subject.qualifier().isEmpty();
        for (String start :
                qualified ? List.of(heading + ' ', heading + subject.qualifier() + ' ') : List.of(heading)) {
            for (long number : (qualified ? bySubject : byHeading).find(start.hashCode())) {
                String line = lineAt(number);
                if (line.startsWith(start) && type.isAssignableFrom(Notes.typeOf(line))) {
                    facts.add(type.cast(Notes.factOf(line)));
                }
            }
        }
        return facts;
    }

    /** Drops pages from the front, as long as they were last added to before the time. Each line is offered first. */
    public void forget(long before, ObjLongConsumer<String> lastOffer) {
        long start = byHeading.start();
        while (start < byHeading.end() && rowOf(start).touched() < before) {
            Table.Row<Notes> page = rowOf(start);
            page.value().lines().stream()
                    .filter(line -> !line.isEmpty())
                    .forEach(line -> lastOffer.accept(line, page.touched()));
            pages.remove(keyOf(start));
            start += PAGE;
        }
        byHeading.startAt(start);
        bySubject.startAt(start);
    }

    private void index(String line) {
        String heading = Notes.headingOf(line);
        byHeading.add(heading.hashCode());
        bySubject.add(line.substring(0, line.indexOf(' ', heading.length()) + 1).hashCode());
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

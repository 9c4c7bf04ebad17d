package dev.faultline.analyzer.state;

import dev.faultline.analyzer.signal.Subject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;

/** Entries about subjects, which can be found by a subject that leaves out its qualifier. */
public final class SubjectTable<T> {
    private final Table<T> table;
    private final Function<T, Subject> subjectOf;

    /** The keys of the subjects that have a qualifier, by the key that they would have without it. */
    private final Map<String, List<String>> qualified = new HashMap<>();

    public SubjectTable(Table<T> table, Function<T, Subject> subjectOf) {
        this.table = table;
        this.subjectOf = subjectOf;
        table.rows().forEach(row -> index(subjectOf.apply(row.value()), row.key()));
    }

    public void merge(T value, long now, BinaryOperator<T> combine) {
        Subject subject = subjectOf.apply(value);
        String key = subject.key();
        if (table.merge(key, value, now, combine) == null) {
            index(subject, key);
        }
    }

    /** The rows of every subject that might be this one. */
    public List<Table.Row<T>> fitting(Subject subject) {
        List<Table.Row<T>> rows = new ArrayList<>(2);
        String bare = subject.unqualified().key();
        addTo(rows, bare);
        if (subject.qualifier().isEmpty()) {
            qualified.getOrDefault(bare, List.of()).forEach(key -> addTo(rows, key));
        } else {
            addTo(rows, subject.key());
        }
        return rows;
    }

    public void removeIf(Predicate<Table.Row<T>> test) {
        for (Table.Row<T> row : table.removeIf(test)) {
            qualified.computeIfPresent(
                    subjectOf.apply(row.value()).unqualified().key(), (bare, keys) -> {
                        keys.remove(row.key());
                        return keys.isEmpty() ? null : keys;
                    });
        }
    }

    private void index(Subject subject, String key) {
        if (!subject.qualifier().isEmpty()) {
            qualified
                    .computeIfAbsent(subject.unqualified().key(), bare -> new ArrayList<>(1))
                    .add(key);
        }
    }

    private void addTo(List<Table.Row<T>> rows, String key) {
        Table.Row<T> row = table.row(key);
        if (row != null) {
            rows.add(row);
        }
    }
}

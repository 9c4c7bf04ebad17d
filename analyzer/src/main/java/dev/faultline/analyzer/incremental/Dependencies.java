package dev.faultline.analyzer.incremental;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which tasks have read which keys. A qualifier, such as a namespace, narrows a key; an empty one fits any. */
public final class Dependencies {
    /** The tasks that have read one key with one qualifier. */
    final class Readers {
        private final String key;
        private final String qualifier;
        /** Most keys have one reader, and a set for each would be most of the engine's memory. */
        private @Nullable Task first;

        private Set<Task> others = Set.of();
        /** All of them are already due to run again, so more changes need not visit them. */
        private boolean invalidated;

        Readers(String key, String qualifier) {
            this.key = key;
            this.qualifier = qualifier;
        }

        boolean add(Task task) {
            invalidated = false;
            if (task.equals(first) || others.contains(task)) {
                return false;
            }
            if (first == null) {
                first = task;
            } else {
                others = others.isEmpty() ? new HashSet<>(2) : others;
                others.add(task);
            }
            return true;
        }

        void remove(Task task) {
            if (task.equals(first)) {
                first = null;
            } else {
                others.remove(task);
            }
            if (first != null || !others.isEmpty()) {
                return;
            }
            if (qualifier.isEmpty()) {
                unqualified.remove(key);
            } else {
                qualified.computeIfPresent(key, (same, byQualifier) -> {
                    byQualifier.remove(qualifier);
                    return byQualifier.isEmpty() ? null : byQualifier;
                });
            }
        }
    }

    private final Scheduler scheduler;
    private final Map<String, Readers> unqualified = new HashMap<>();
    private final Map<String, Map<String, Readers>> qualified = new HashMap<>();

    public Dependencies(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    public void read(String key) {
        read(key, "");
    }

    public void read(String key, String qualifier) {
        Task task = scheduler.running();
        if (task == null) {
            return;
        }
        Readers readers = qualifier.isEmpty()
                ? unqualified.computeIfAbsent(key, absent -> new Readers(key, ""))
                : qualified
                        .computeIfAbsent(key, absent -> new HashMap<>(2))
                        .computeIfAbsent(qualifier, absent -> new Readers(key, qualifier));
        if (readers.add(task)) {
            task.reads.add(readers);
        }
    }

    public boolean isRead(String key) {
        return isRead(key, "");
    }

    public boolean isRead(String key, String qualifier) {
        Map<String, Readers> byQualifier = qualified.get(key);
        return (byQualifier != null && (qualifier.isEmpty() || byQualifier.containsKey(qualifier)))
                || unqualified.containsKey(key);
    }

    public void changed(String key) {
        changed(key, "");
    }

    public void changed(String key, String qualifier) {
        invalidate(unqualified.get(key));
        Map<String, Readers> byQualifier = qualified.getOrDefault(key, Map.of());
        if (qualifier.isEmpty()) {
            byQualifier.values().forEach(Dependencies::invalidate);
        } else {
            invalidate(byQualifier.get(qualifier));
        }
    }

    private static void invalidate(@Nullable Readers readers) {
        if (readers != null && !readers.invalidated) {
            readers.invalidated = true;
            if (readers.first != null) {
                readers.first.invalidate();
            }
            readers.others.forEach(Task::invalidate);
        }
    }
}

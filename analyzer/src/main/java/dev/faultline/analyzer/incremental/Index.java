package dev.faultline.analyzer.incremental;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** The results of one stage's tasks, filed under keys for later stages to read. */
public final class Index<V> {
    private record Verdict<V>(V before, boolean differs) {}

    private final Dependencies dependencies;
    private final Function<V, ?> significance;
    private final Consumer<String> onChange;
    private final Map<String, Map<String, List<V>>> byKey = new HashMap<>();
    private final Map<String, List<String>> keysByOwner = new HashMap<>();

    public Index(Scheduler scheduler) {
        this(scheduler, key -> {});
    }

    public Index(Scheduler scheduler, Consumer<String> onChange) {
        this(scheduler, Function.identity(), onChange);
    }

    /** A value that is replaced by one of equal {@code significance} disturbs no reader. */
    public Index(Scheduler scheduler, Function<V, ?> significance, Consumer<String> onChange) {
        dependencies = new Dependencies(scheduler);
        this.significance = significance;
        this.onChange = onChange;
    }

    /** Replaces all that the owner has filed. */
    public void put(String owner, List<V> values, Function<V, Collection<String>> keysOf) {
        Map<String, List<V>> filed = new HashMap<>();
        for (V value : values) {
            keysOf.apply(value)
                    .forEach(key -> filed.computeIfAbsent(key, absent -> new ArrayList<>(1))
                            .add(value));
        }
        List<String> oldKeys =
                filed.isEmpty() ? keysByOwner.remove(owner) : keysByOwner.put(owner, List.copyOf(filed.keySet()));
        for (String key : requireNonNullElse(oldKeys, List.<String>of())) {
            if (!filed.containsKey(key)) {
                byKey.computeIfPresent(key, (same, owners) -> {
                    owners.remove(owner);
                    return owners.isEmpty() ? null : owners;
                });
                changed(key);
            }
        }
        IdentityHashMap<V, Verdict<V>> verdicts = new IdentityHashMap<>(0);
        filed.forEach((key, fresh) -> {
            List<V> old = byKey.computeIfAbsent(key, absent -> new HashMap<>(2)).put(owner, List.copyOf(fresh));
            if (old == null || differ(old, fresh, verdicts)) {
                changed(key);
            }
        });
    }

    /** In no particular order. The running task now depends on them. */
    public List<V> get(String key) {
        dependencies.read(key);
        List<V> values = new ArrayList<>();
        byKey.getOrDefault(key, Map.of()).values().forEach(values::addAll);
        return values;
    }

    /** Makes the running task depend on a key whose values it has from elsewhere. */
    public void dependOn(String key) {
        dependencies.read(key);
    }

    public boolean has(String key) {
        return byKey.containsKey(key);
    }

    public List<String> keysOf(String owner) {
        return keysByOwner.getOrDefault(owner, List.of());
    }

    /** A large value is filed under many keys, and is compared only once. */
    @SuppressWarnings("ReferenceEquality")
    private boolean differ(List<V> old, List<V> fresh, IdentityHashMap<V, Verdict<V>> verdicts) {
        boolean differ = old.size() != fresh.size();
        for (int i = 0; !differ && i < old.size(); i++) {
            V before = old.get(i);
            differ = verdicts.compute(
                            fresh.get(i),
                            (after, known) -> known != null && known.before() == before
                                    ? known
                                    : new Verdict<>(
                                            before, !significance.apply(before).equals(significance.apply(after))))
                    .differs();
        }
        return differ;
    }

    private void changed(String key) {
        dependencies.changed(key);
        onChange.accept(key);
    }
}

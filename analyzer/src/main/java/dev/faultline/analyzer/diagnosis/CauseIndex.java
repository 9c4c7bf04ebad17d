package dev.faultline.analyzer.diagnosis;

import static java.util.Comparator.comparingLong;

import dev.faultline.analyzer.incremental.Dependencies;
import dev.faultline.analyzer.incremental.Index;
import dev.faultline.analyzer.incremental.Scheduler;
import dev.faultline.analyzer.rules.Condition;
import dev.faultline.analyzer.rules.RuleBook;
import dev.faultline.analyzer.signal.Keys;
import dev.faultline.schemas.incident.Scope;
import dev.faultline.schemas.observation.ObjectRef;
import dev.faultline.schemas.observation.Place;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The proven episodes of causes, by where they are. */
final class CauseIndex {
    /** Among thousands of one cause, any leads to the same incident, so only some are offered from afar. */
    private static final int MOST_FROM_AFAR = 32;

    private static final String CAUSE = "cause ";

    private final RuleBook book;
    private final Index<Episode> episodes;
    private final Dependencies areas;
    private final Set<String> present = new HashSet<>();
    private final Map<String, List<Episode>> fromAfar = new HashMap<>();
    private final IdentityHashMap<Set<String>, List<String>> partsByCauses = new IdentityHashMap<>();

    CauseIndex(RuleBook book, Scheduler scheduler) {
        this.book = book;
        areas = new Dependencies(scheduler);
        episodes = new Index<>(scheduler, Episode::significance, this::changed);
    }

    void file(String site, List<Episode> all) {
        List<Episode> causes = all.stream()
                .filter(episode -> episode.condition().isCause() && episode.isProven())
                .filter(episode ->
                        episode.closure() == null || !episode.closure().wrong())
                .toList();
        episodes.put(site, causes, CauseIndex::keysOf);
    }

    /** Those of the wanted causes, and perhaps others. A null node gives those that name none. */
    List<Episode> onNode(@Nullable String node, Set<String> wanted) {
        List<Episode> found = new ArrayList<>();
        partsOf(wanted).forEach(part -> found.addAll(episodes.get(Keys.of("node", node, part))));
        return found;
    }

    /** Those of any cause that are on the node and name one of the workloads. */
    List<Episode> inWorkloadsOnNode(Set<Place> workloads, @Nullable String node) {
        List<Episode> found = episodes.get(Keys.of("node", node, ""));
        found.removeIf(cause -> Collections.disjoint(cause.workloads(), workloads));
        workloads.forEach(workload -> found.addAll(episodes.get(keyOf(workload, node))));
        return found;
    }

    List<Episode> inWorkload(Place workload, Set<String> wanted) {
        List<Episode> found = new ArrayList<>();
        for (String namespace : NamespaceKeys.toLookUp(workload.namespace())) {
            for (String part : partsOf(wanted)) {
                String key = Keys.of("workload", workload.workload(), namespace, part);
                found.addAll(part.isEmpty() ? sampleOf(key) : episodes.get(key));
            }
        }
        return found;
    }

    List<Episode> about(ObjectRef object) {
        return NamespaceKeys.toLookUp(object.namespace()).stream()
                .flatMap(namespace -> episodes.get(Keys.of(object.kind(), object.name(), namespace)).stream())
                .filter(cause -> cause.objects().stream().anyMatch(object::couldBe))
                .toList();
    }

    /** Most causes have no episode, so a task depends on their areas and not on each. */
    List<Episode> anywhere(String cause) {
        areas.read(areaOf(cause));
        if (!present.contains(cause)) {
            return List.of();
        }
        return sampleOf(CAUSE + cause);
    }

    static boolean fit(@Nullable String one, @Nullable String other) {
        return one == null || other == null || one.equals(other);
    }

    private List<Episode> sampleOf(String key) {
        episodes.dependOn(key);
        return episodes.has(key) ? fromAfar.computeIfAbsent(key, absent -> some(episodes.get(key))) : List.of();
    }

    private List<String> partsOf(Set<String> wanted) {
        return partsByCauses.computeIfAbsent(
                wanted,
                causes -> causes.stream()
                        .flatMap(cause -> book.condition(cause).stream())
                        .map(CauseIndex::partOf)
                        .distinct()
                        .toList());
    }

    private void changed(String key) {
        fromAfar.remove(key);
        if (key.startsWith(CAUSE)) {
            String cause = key.substring(CAUSE.length());

            if (episodes.has(key) ? present.add(cause) : present.remove(cause)) {
                areas.changed(areaOf(cause));
            }
        }
    }

    /** Workloads' faults are kept apart by area, so that one of them does not disturb everything else on its node. */
    private static String partOf(Condition cause) {
        return cause.scope() == Scope.WORKLOAD ? areaOf(cause.id()) : "";
    }

    private static String areaOf(String cause) {
        return cause.substring(0, cause.indexOf('.') + 1);
    }

    private static Set<String> keysOf(Episode cause) {
        Set<String> keys = new HashSet<>(
                List.of(CAUSE + cause.condition().id(), Keys.of("node", cause.node(), partOf(cause.condition()))));
        for (Place workload : cause.workloads()) {
            if (cause.condition().scope() == Scope.WORKLOAD) {
                keys.add(keyOf(workload, cause.node()));
            }

            for (String namespace : NamespaceKeys.toFileUnder(workload.namespace())) {
                keys.add(Keys.of("workload", workload.workload(), namespace, partOf(cause.condition())));
            }
        }
        for (ObjectRef object : cause.objects()) {
            NamespaceKeys.toFileUnder(object.namespace())
                    .forEach(namespace -> keys.add(Keys.of(object.kind(), object.name(), namespace)));
        }
        return keys;
    }

    private static String keyOf(Place workload, @Nullable String node) {
        return Keys.of("node", node, workload.namespace(), workload.workload());
    }

    private static List<Episode> some(List<Episode> all) {
        all.sort(Episode.ORDER);
        if (all.size() <= MOST_FROM_AFAR) {
            return all;
        }
        Stream<Episode> open = all.stream().filter(episode -> episode.isMature() && episode.closure() == null);
        Stream<Episode> lastEnded = all.stream()
                .filter(episode -> episode.closure() != null)
                .sorted(comparingLong(Episode::end).reversed());
        int share = MOST_FROM_AFAR / 4;
        return Stream.of(open, lastEnded, all.stream(), all.stream().skip((long) all.size() - share))
                .flatMap(some -> some.limit(share))
                .distinct()
                .toList();
    }
}

package dev.faultline.analyzer.engine;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.groupingBy;

import dev.faultline.analyzer.rules.Explanation;
import dev.faultline.schemas.observation.Place;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The troubles that could explain others, by where they are. Among thousands of one cause, any will lead to the same
 * incident, so only the earliest and the latest are offered from afar.
 */
final class Suspects {
    private static final int MOST_FROM_AFAR = 32;

    private final Map<Optional<String>, List<Trouble>> byNode;
    private final Map<Place, List<Trouble>> byWorkload = new HashMap<>();
    private final List<Trouble> anywhere;
    private final boolean many;

    /** The troubles are of one cause, and in order. */
    Suspects(List<Trouble> troubles) {
        byNode = troubles.stream().collect(groupingBy(trouble -> Optional.ofNullable(trouble.node())));
        anywhere = few(troubles);
        many = anywhere.size() < troubles.size();
        if (many) {
            troubles.forEach(trouble -> trouble.workloads()
                    .forEach(workload -> byWorkload
                            .computeIfAbsent(workload, key -> new ArrayList<>())
                            .add(trouble)));
            byWorkload.replaceAll((workload, alike) -> few(alike));
        }
    }

    Stream<Trouble> within(Explanation.Reach reach, Trouble trouble) {
        return switch (reach) {
            case CLUSTER -> many ? Stream.concat(onNode(trouble), anywhere.stream()) : anywhere.stream();
            case CANDIDATES -> trouble.opening().finding().place().node() == null ? anywhere.stream() : onNode(trouble);
            case NODE -> trouble.node() == null ? anywhere.stream() : onNode(trouble);
            case WORKLOAD -> (many ? near(trouble) : anywhere.stream()).filter(cause -> shareWorkload(cause, trouble));
        };
    }

    private Stream<Trouble> near(Trouble trouble) {
        return Stream.concat(
                onNode(trouble),
                trouble.workloads().stream()
                        .flatMap(workload -> byWorkload.getOrDefault(workload, List.of()).stream()));
    }

    /** A file's cause that names no node could be on this one, unless other lines have placed the same cause. */
    private Stream<Trouble> onNode(Trouble trouble) {
        List<Trouble> here = byNode.getOrDefault(Optional.ofNullable(trouble.node()), List.of());
        boolean onlyUnplaced = byNode.size() == 1 && byNode.containsKey(Optional.empty());
        return onlyUnplaced
                ? Stream.concat(here.stream(), anywhere.stream().filter(Trouble::isRecorded))
                : here.stream();
    }

    private static boolean shareWorkload(Trouble cause, Trouble trouble) {
        boolean sameNode = fit(cause.node(), trouble.node());
        return cause.workloads().stream()
                .anyMatch(one -> trouble.workloads().stream().anyMatch(other -> {
                    if (one.workload() == null || other.workload() == null) {
                        return sameNode
                                && (other.workload() == null || cause.isRecorded())
                                && fit(one.namespace(), other.namespace());
                    }
                    return one.workload().equals(other.workload()) && fit(one.namespace(), other.namespace());
                }));
    }

    private static boolean fit(@Nullable String one, @Nullable String other) {
        return one == null || other == null || one.equals(other);
    }

    private static List<Trouble> few(List<Trouble> troubles) {
        if (troubles.size() <= MOST_FROM_AFAR) {
            return troubles;
        }
        Stream<Trouble> open = troubles.stream().filter(trouble -> trouble.isMature() && trouble.closure() == null);
        Stream<Trouble> lastEnded = troubles.stream()
                .filter(trouble -> trouble.closure() != null)
                .sorted(comparingLong(Trouble::end).reversed());
        int share = MOST_FROM_AFAR / 4;
        return Stream.of(open, lastEnded, troubles.stream(), troubles.stream().skip((long) troubles.size() - share))
                .flatMap(some -> some.limit(share))
                .distinct()
                .toList();
    }
}

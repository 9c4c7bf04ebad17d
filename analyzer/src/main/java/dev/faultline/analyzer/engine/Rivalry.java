package dev.faultline.analyzer.engine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.faultline.analyzer.rules.CniProviders;
import dev.faultline.schemas.incident.Closure;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A running CNI provider is no fault. Its runs count only for as long as another competes with it. */
final class Rivalry {
    private Rivalry() {}

    static List<Run> narrow(List<Run> runs) {
        Map<Boolean, List<Run>> parts = runs.stream().collect(Collectors.partitioningBy(Rivalry::isProvider));
        List<Run> agents = requireNonNull(parts.get(true));
        if (agents.isEmpty()) {
            return runs;
        }
        List<Run> kept = new ArrayList<>(requireNonNull(parts.get(false)));
        if (agents.stream()
                .noneMatch(run -> CniProviders.isMultiplexer(run.example().details()))) {
            List<List<Run>> providers = agents.stream()
                    .collect(groupingBy(
                            run -> run.example().details().getOrDefault(CniProviders.PROVIDER, ""),
                            TreeMap::new,
                            toList()))
                    .values()
                    .stream()
                    .filter(provider -> !CniProviders.isSecondary(bestKnown(provider)))
                    .toList();
            providers.forEach(provider -> kept.addAll(contested(provider, providers)));
        }
        kept.sort(Run.ORDER);
        return kept;
    }

    /** Whether the run only says that a provider is running. */
    static boolean isProvider(Run run) {
        return run.example().details().containsKey(CniProviders.ROLE);
    }

    private static List<Run> contested(List<Run> provider, List<List<Run>> providers) {
        List<Run> rivals = providers.stream()
                .filter(other ->
                        CniProviders.compete(bestKnown(provider), bestKnown(other)) && shareNodes(provider, other))
                .flatMap(List::stream)
                .toList();
        if (rivals.isEmpty()) {
            return List.of();
        }
        long from = rivals.stream().mapToLong(Run::first).min().orElseThrow();
        Closure rivalsLeft = Run.closureOf(rivals);
        long until = rivalsLeft == null ? Long.MAX_VALUE : rivalsLeft.time().toEpochMilli();
        return provider.stream()
                .filter(run -> run.end() > from && run.first() < until)
                .map(run -> (run.end() > until ? run.closedBy(rivalsLeft) : run).from(Math.max(from, run.first())))
                .toList();
    }

    /** A spec outweighs a table row, which gives only a name. */
    private static Map<String, String> bestKnown(List<Run> provider) {
        return provider.stream()
                .max(Comparator.<Run, Boolean>comparing(
                                run -> !CniProviders.isPresumed(run.example().details()))
                        .thenComparing(Run::isOpen)
                        .thenComparing(Run.ORDER))
                .orElseThrow()
                .example()
                .details();
    }

    /** Providers that are known to run on different nodes, as in a migration node by node, do not compete. */
    private static boolean shareNodes(List<Run> one, List<Run> other) {
        Set<String> nodes = Draft.nodesOf(one);
        Set<String> otherNodes = Draft.nodesOf(other);
        return nodes.isEmpty() || otherNodes.isEmpty() || !Collections.disjoint(nodes, otherNodes);
    }
}

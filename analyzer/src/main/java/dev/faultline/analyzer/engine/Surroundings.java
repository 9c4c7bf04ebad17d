package dev.faultline.analyzer.engine;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.faultline.analyzer.signal.Subject;
import dev.faultline.schemas.Texts;
import dev.faultline.schemas.incident.Workload;
import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.Place;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What is known of an incident's nodes and workloads apart from their faults. */
record Surroundings(Knowledge knowledge) {
    private static final int MOST_LABELS = 20;
    private static final int MOST_VALUES = 20;
    private static final int LONGEST_LISTING = 300;

    /** Where the runs are, with each pod that a crowd stands for. */
    Stream<Place> placesOf(List<Run> runs) {
        return runs.stream()
                .flatMap(run -> Crowds.isCrowd(run.finding())
                        ? Stream.concat(Stream.of(run.place()), knowledge.crowds().rollOf(run.key()).stream())
                        : Stream.of(run.place()));
    }

    Map<String, List<String>> labels(List<String> nodes, List<Workload> workloads) {
        NavigableMap<String, SortedSet<String>> labels = new TreeMap<>();
        Stream.concat(
                        nodes.stream().map(Subject::node),
                        workloads.stream().map(workload -> Subject.workload(workload.name(), workload.namespace())))
                .flatMap(subject -> knowledge.traitsOf(subject, Body.Traits.LABELS).stream())
                .forEach(values -> values.forEach((name, value) ->
                        labels.computeIfAbsent(name, key -> new TreeSet<>()).add(value)));
        return labels.entrySet().stream()
                .limit(MOST_LABELS)
                .collect(toMap(
                        Map.Entry::getKey,
                        label -> label.getValue().stream().limit(MOST_VALUES).toList()));
    }

    /** Says how the first affected node's CNI config differs from that of most other nodes, if it does. */
    Optional<String> compareCniConfig(List<String> nodes) {
        Optional<Map<String, String>> own =
                nodes.stream().findFirst().flatMap(node -> knowledge.traitsOf(Subject.node(node), Body.Traits.CNI));
        if (own.isEmpty()) {
            return Optional.empty();
        }
        Set<Subject> affected = nodes.stream().map(Subject::node).collect(toSet());
        Map<String, Long> peers = knowledge.profiles(Body.Traits.CNI).stream()
                .filter(profile -> !affected.contains(profile.subject()))
                .collect(groupingBy(profile -> listing(profile.values(), false), TreeMap::new, Collectors.counting()));
        return peers.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .filter(usual -> !usual.getKey().equals(listing(own.get(), false)))
                .map(usual -> nodes.get(0) + " has " + listing(own.get(), true) + ", while " + usual.getValue()
                        + (usual.getValue() == 1 ? " other node has " : " other nodes have ") + usual.getKey());
    }

    /** Hashes are left out of comparisons, because many providers write the node's own name or range into the file. */
    private static String listing(Map<String, String> files, boolean withHashes) {
        String listing = new TreeMap<>(files)
                .entrySet().stream()
                        .map(file -> file.getKey() + " ("
                                + (withHashes
                                        ? file.getValue()
                                        : file.getValue().replaceFirst("; sha256 \\w+$", "")) + ")")
                        .collect(joining(", "));
        return listing.isEmpty() ? "no CNI config" : Texts.shorten(listing, LONGEST_LISTING);
    }
}

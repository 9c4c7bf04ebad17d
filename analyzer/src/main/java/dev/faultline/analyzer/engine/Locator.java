package dev.faultline.analyzer.engine;

import static java.util.Objects.requireNonNull;

import dev.faultline.analyzer.signal.Finding;
import dev.faultline.analyzer.signal.Subject;
import dev.faultline.analyzer.state.Table;
import dev.faultline.schemas.observation.Place;
import dev.faultline.schemas.observation.WorkloadNames;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Completes findings' places from what other lines said about the same sandbox, UID, pod, workload or host. */
final class Locator {
    private final Knowledge knowledge;
    private final Map<String, Set<String>> namespacesByWorkload = new HashMap<>();
    private final Map<String, Set<String>> fullNamesByHost = new HashMap<>();
    private final Map<String, Place> linked = new HashMap<>();

    Locator(Knowledge knowledge, List<Table.Row<Finding>> findings) {
        this.knowledge = knowledge;
        for (Table.Row<Finding> row : findings) {
            Place place = follow(row.value());
            linked.put(row.key(), place);
            if (place.workload() != null && place.namespace() != null) {
                namespacesByWorkload
                        .computeIfAbsent(place.workload(), name -> new HashSet<>())
                        .add(place.namespace());
            }
            if (place.node() != null && !Subject.node(place.node()).qualifier().isEmpty()) {
                fullNamesByHost
                        .computeIfAbsent(Subject.node(place.node()).name(), name -> new HashSet<>())
                        .add(place.node());
            }
        }
    }

    Place placeOf(Table.Row<Finding> row) {
        Place place = requireNonNull(linked.get(row.key()));
        if (place.namespace() == null && place.workload() != null) {
            place = place.or(Place.ofWorkload(only(namespacesByWorkload.get(place.workload())), null));
        }
        // A journal gives the host's short name, where the API may use the full one. Live sources use the API's.
        String fullName = row.value().channel().recorded() ? only(fullNamesByHost.get(place.node())) : null;
        return fullName == null ? place : place.withNode(fullName);
    }

    private Place follow(Finding finding) {
        Place place = finding.place();
        for (String sandbox : finding.sandboxes()) {
            place = place.or(knowledge.whereIs(Subject.sandbox(sandbox)));
        }
        if (place.podUid() != null) {
            place = place.or(knowledge.whereIs(Subject.podUid(place.podUid())));
        }
        if (place.pod() == null) {
            return place;
        }
        String pod = place.pod();
        Place byName = knowledge.whereIs(Subject.pod(pod, place.namespace()));
        place = place.or(byName);
        if (place.node() == null && place.podUid() != null) {
            place = place.or(knowledge.whereIs(Subject.podUid(place.podUid())));
        }
        String owner = byName.workload() != null ? byName.workload() : place.workload();
        return place.withWorkload(owner != null ? owner : WorkloadNames.ofPod(pod));
    }

    private static @Nullable String only(@Nullable Set<String> names) {
        return names != null && names.size() == 1 ? names.iterator().next() : null;
    }
}

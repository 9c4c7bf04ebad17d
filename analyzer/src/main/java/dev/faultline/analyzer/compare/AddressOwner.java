package dev.faultline.analyzer.compare;

import dev.faultline.analyzer.objects.ClusterView;
import dev.faultline.schemas.observation.ObjectRef;
import java.util.Map;

/** Finds the node that has an {@code address}, for errors that name no node. */
final class AddressOwner implements Comparison {
    @Override
    public Map<String, String> details(Input input, ClusterView cluster) {
        return input.value("address")
                .filter(address -> input.value("node").isEmpty())
                .map(address -> address.replaceAll(":\\d+$|[\\[\\]]", ""))
                .flatMap(host -> cluster.all(ObjectRef.NODE, null).stream()
                        .filter(node -> Fields.list(node.fields(), "/status/addresses").stream()
                                .anyMatch(
                                        known -> Fields.text(known, "/address").equals(host)))
                        .findFirst())
                .map(node -> Map.of("addressOwner", node.ref().name()))
                .orElse(Map.of());
    }
}

package dev.faultline.analyzer.diagnosis;

import dev.faultline.analyzer.rules.Condition;
import dev.faultline.analyzer.signal.Finding;
import dev.faultline.analyzer.signal.Keys;
import dev.faultline.schemas.observation.ObjectRef;
import dev.faultline.schemas.observation.Place;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The keys under which a report finds what lay around a fault: changes, and the errors in its pods' own logs. */
public final class ContextKeys {
    /** Changes that name no node, workload or object. */
    public static final String ANYWHERE = "anywhere";

    private ContextKeys() {}

    /** Changes to a workload or another object of that name. */
    public static Stream<String> changesTo(String name, @Nullable String namespace) {
        return NamespaceKeys.toLookUp(namespace).stream().map(part -> Keys.of("change", name, part));
    }

    private static List<String> ofChangeTo(String name, @Nullable String namespace) {
        return NamespaceKeys.toFileUnder(namespace).stream()
                .map(part -> Keys.of("change", name, part))
                .toList();
    }

    public static String changesOn(@Nullable String node) {
        return Keys.of("node", node);
    }

    public static String errorsOf(Place workload) {
        return Keys.of("errors", workload.namespace(), workload.workload());
    }

    static List<String> of(Interval interval) {
        Place place = interval.place();
        if (interval.condition().kind() != Condition.Kind.CHANGE) {
            boolean ownError = interval.finding().variant() != null
                    && place.pod() != null
                    && interval.finding().nature() == Finding.Nature.LINE;
            return ownError ? List.of(errorsOf(place)) : List.of();
        }
        if (place.workload() != null) {
            return ofChangeTo(place.workload(), place.namespace());
        }
        ObjectRef object = interval.finding().object();
        if (object != null && place.namespace() != null && interval.input().followsObjects()) {
            return ofChangeTo(object.name(), object.namespace());
        }
        return place.node() != null ? List.of(changesOn(place.node()), changesOn(null)) : List.of(ANYWHERE);
    }
}

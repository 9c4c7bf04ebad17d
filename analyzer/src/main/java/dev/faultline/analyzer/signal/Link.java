package dev.faultline.analyzer.signal;

import static java.util.Objects.requireNonNullElse;

import dev.faultline.schemas.observation.Place;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * What is known about the pod behind a name, a UID or a sandbox id.
 *
 * @param time when it was last seen on that node; a StatefulSet's pod can move
 */
public record Link(Subject subject, Place place, long time) implements Fact.Cumulative {
    private static final Comparator<Link> BY_NODE = Comparator.<Link, Boolean>comparing(
                    link -> link.place.node() != null)
            .thenComparingLong(Link::time)
            .thenComparing(link -> requireNonNullElse(link.place.node(), ""));

    @Override
    public String key() {
        return subject.key();
    }

    @Override
    public Link merge(Fact.Cumulative fact) {
        Link other = (Link) fact;
        Link latest = BY_NODE.compare(this, other) >= 0 ? this : other;
        Place merged = new Place(
                latest.place.node(),
                either(place.namespace(), other.place.namespace()),
                either(place.workload(), other.place.workload()),
                either(place.pod(), other.place.pod()),
                either(place.podUid(), other.place.podUid()),
                null);
        return new Link(subject, merged, latest.time);
    }

    /** Any choice will do that does not depend on the order. */
    private static @Nullable String either(@Nullable String one, @Nullable String other) {
        return one == null || (other != null && other.compareTo(one) > 0) ? other : one;
    }
}

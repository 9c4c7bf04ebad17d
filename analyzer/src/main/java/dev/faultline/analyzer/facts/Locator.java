package dev.faultline.analyzer.facts;

import static java.util.Comparator.comparingInt;
import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.faultline.analyzer.signal.Finding;
import dev.faultline.analyzer.signal.Link;
import dev.faultline.analyzer.signal.Subject;
import dev.faultline.schemas.observation.Place;
import dev.faultline.schemas.observation.WorkloadNames;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Completes a finding's place from what other lines said about the same sandbox, UID, pod, workload or host. */
public record Locator(SubjectFacts subjects) {
    /** A pod's first lines and its first state are seconds apart, in either order. */
    private static final long SKEW_MILLIS = 5_000;

    private static final Comparator<Link> BY_TIME = comparingLong(Link::time).thenComparing(Link::key);

    /** The time decides between pods that have had the same name. */
    public Place placeOf(Finding finding, long time) {
        Place place = finding.place();
        for (String sandbox : finding.sandboxes()) {
            if (!isIdentified(place)) {
                place = place.or(linked(Subject.sandbox(sandbox), place.podUid(), time));
            }
        }
        if (place.podUid() != null) {
            place = place.or(linked(Subject.podUid(place.podUid()), null, time));
        }
        if (place.pod() != null) {
            place = withOwner(place, place.pod(), time);
        }
        if (place.namespace() == null && place.workload() != null) {
            place = place.or(Place.ofWorkload(
                    linked(Subject.workload(place.workload(), null), null, time).namespace(), null));
        }
        return place.node() == null ? place : place.withNode(fullName(place.node()));
    }

    private static boolean isIdentified(Place place) {
        return place.podUid() != null && place.pod() != null && place.namespace() != null && place.node() != null;
    }

    private Place withOwner(Place named, String pod, long time) {
        Place byName = linked(Subject.pod(pod, named.namespace()), named.podUid(), time);
        Place place = named.or(byName);
        if (place.node() == null && place.podUid() != null) {
            place = place.or(linked(Subject.podUid(place.podUid()), null, time));
        }
        String guessed = WorkloadNames.ofPod(pod);
        String owner = requireNonNullElse(byName.workload(), requireNonNullElse(place.workload(), guessed));
        return place.withWorkload(owner.equals(guessed) ? WorkloadNames.ofPod(pod, place.node()) : owner);
    }

    /** A journal gives the host's name in any case, and often without the domain that the API's name has. */
    private String fullName(String node) {
        Subject host = Subject.node(node);
        List<Link> links = subjects.linksOf(host);
        if (links.size() == 1 && links.get(0).subject().equals(host)) {
            return host.hostName();
        }
        List<String> known = links.stream()
                .map(Link::subject)
                .filter(other ->
                        !other.qualifier().isEmpty() || host.qualifier().isEmpty())
                .map(Subject::hostName)
                .distinct()
                .sorted(comparingInt(String::length))
                .toList();
        long withDomain =
                known.stream().filter(name -> !name.equals(host.name())).count();
        return known.isEmpty() ? node : withDomain == 1 ? known.get(known.size() - 1) : host.hostName();
    }

    /** One name in several namespaces or domains says nothing about any of them. */
    private Place linked(Subject subject, @Nullable String uid, long time) {
        List<Link> links = subjects.linksOf(subject);
        if (links.isEmpty()
                || links.stream()
                                .map(link -> link.subject().qualifier())
                                .filter(name -> !name.isEmpty())
                                .distinct()
                                .count()
                        > 1) {
            return Place.NOWHERE;
        }
        List<Link> firsts = links.size() == 1
                ? links
                : links.stream().collect(toMap(Link::key, link -> link, Link::merge)).values().stream()
                        .sorted(BY_TIME)
                        .toList();
        List<Link> births = birthsAmong(firsts);
        String wanted = uid != null
                ? uid
                : current(births, time).map(link -> link.place().podUid()).orElse(null);
        long born = births.stream()
                .skip(1)
                .filter(link -> Objects.equals(link.place().podUid(), wanted))
                .mapToLong(link -> link.time() - SKEW_MILLIS)
                .findFirst()
                .orElse(Long.MIN_VALUE);
        List<Link> own = firsts.stream()
                .filter(link -> Objects.equals(link.place().podUid(), wanted))
                .toList();
        List<Link> unnumbered = firsts.stream()
                .filter(link -> link.place().podUid() == null && link.time() >= born)
                .toList();
        return placeAmong(own, time).or(placeAmong(unnumbered, time));
    }

    /** The first link of each UID. */
    private static List<Link> birthsAmong(List<Link> links) {
        Set<String> uids = new HashSet<>();
        return links.stream()
                .filter(link ->
                        link.place().podUid() != null && uids.add(link.place().podUid()))
                .toList();
    }

    private static Place placeAmong(List<Link> links, long time) {
        Place onNode = current(
                        links.stream()
                                .filter(link -> link.place().node() != null)
                                .toList(),
                        time)
                .map(Link::place)
                .orElse(Place.NOWHERE);
        return links.stream().map(Link::place).reduce(onNode, Place::or);
    }

    /** The latest that had begun by the time, or else the first. */
    private static Optional<Link> current(List<Link> links, long time) {
        return links.stream().reduce((earlier, later) -> later.time() <= time ? later : earlier);
    }
}

package dev.faultline.analyzer.engine;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.faultline.analyzer.signal.Keys;
import dev.faultline.schemas.incident.Scope;
import dev.faultline.schemas.observation.Place;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One cause, one incident: gathers the troubles that nothing explains, by their cause's scope. */
final class Grouping {
    private static final long TRIGGER_MILLIS = Duration.ofMinutes(30).toMillis();
    /** A change is often reported a moment after its first effect. */
    private static final long REPORTING_MILLIS = 5_000;

    private final class Group {
        private final List<Trouble> members = new ArrayList<>();
        private long first = Long.MAX_VALUE;
        private long latestOnset = Long.MIN_VALUE;
        private long reopensUntil = Long.MIN_VALUE;

        void add(Trouble trouble) {
            members.add(trouble);
            first = Math.min(first, trouble.first());

            reopensUntil = Math.max(reopensUntil, trouble.reopensUntil(tuning.flapWindow()));
        }
    }

    private record Membership(Trouble trouble, Group group) {}

    private final Tuning tuning;

    Grouping(Tuning tuning) {
        this.tuning = tuning;
    }

    List<Draft> drafts(List<Trouble> troubles, Map<Trouble, Trouble> roots, List<Run> changes) {
        Map<Trouble, List<Trouble>> explainedBy = troubles.stream()
                .filter(trouble -> roots.containsKey(trouble) && trouble.standing() != Trouble.Standing.UNPROVEN)
                .collect(groupingBy(roots::get));
        List<Draft> drafts = new ArrayList<>();
        troubles.stream()
                .filter(trouble -> trouble.condition().isCause() && trouble.isMature() && !roots.containsKey(trouble))
                .collect(groupingBy(
                        trouble -> Keys.of(
                                trouble.condition().id(),
                                trouble.opening().finding().variant()),
                        TreeMap::new,
                        toList()))
                .values()
                .stream()
                .flatMap(alike -> groups(alike).stream())
                .forEach(group -> {
                    group.members.sort(comparing(Trouble::opening, Run.ORDER));
                    List<Trouble> explained = group.members.stream()
                            .flatMap(member -> explainedBy.getOrDefault(member, List.of()).stream())
                            .toList();
                    drafts.add(new Draft(group.members, explained, triggerOf(group.members, changes)));
                });
        drafts.sort(comparing(Draft::opening, Run.ORDER));
        return drafts;
    }

    /** Placed troubles go first, so that those that name no place can join the incident that fits. */
    private List<Group> groups(List<Trouble> alike) {
        List<Group> groups = new ArrayList<>();
        Map<String, Group> latestBySite = new HashMap<>();
        Map<String, Membership> latestByNode = new HashMap<>();
        for (Trouble trouble : alike.stream().filter(Grouping::isPlaced).toList()) {
            Place place = trouble.opening().place();
            String site =
                    trouble.condition().scope() == Scope.WORKLOAD ? Keys.of(place.namespace(), place.workload()) : "";
            Membership earlier = latestByNode.get(Keys.of(site, trouble.node()));
            boolean flaps =
                    earlier != null && trouble.first() <= earlier.trouble().reopensUntil(tuning.flapWindow());
            Group group = earlier != null && flaps ? earlier.group() : latestBySite.get(site);
            if (group == null || (!flaps && (!overlaps(group, trouble) || isNews(group, trouble)))) {
                group = new Group();
                groups.add(group);
                latestBySite.put(site, group);
            }
            group.add(trouble);
            group.latestOnset = flaps ? group.latestOnset : trouble.first();
            latestByNode.put(Keys.of(site, trouble.node()), new Membership(trouble, group));
        }
        for (Trouble trouble :
                alike.stream().filter(trouble -> !isPlaced(trouble)).toList()) {
            Group group = groups.stream()
                    .filter(candidate -> overlaps(candidate, trouble))
                    .min(comparing(candidate -> candidate.members.stream()
                            .noneMatch(member -> Objects.equals(member.node(), trouble.node()))))
                    .orElseGet(Group::new);
            if (group.members.isEmpty()) {
                groups.add(group);
            }
            group.add(trouble);
        }
        return groups;
    }

    private static boolean isPlaced(Trouble trouble) {
        return switch (trouble.condition().scope()) {
            case CLUSTER -> true;
            case NODE -> trouble.node() != null;
            case WORKLOAD -> trouble.opening().place().workload() != null;
        };
    }

    private boolean overlaps(Group group, Trouble trouble) {
        return trouble.first() <= group.reopensUntil && group.first <= trouble.reopensUntil(tuning.flapWindow());
    }

    private boolean isNews(Group group, Trouble trouble) {
        return trouble.condition().scope() == Scope.NODE
                && trouble.opening().onsetKnown()
                && trouble.first() - group.latestOnset > tuning.groupWindow().toMillis();
    }

    private static @Nullable Run triggerOf(List<Trouble> members, List<Run> changes) {
        Run opening = members.get(0).opening();
        return changes.stream()
                .filter(change -> opening.condition()
                        .triggers()
                        .contains(change.condition().id()))
                .filter(change -> change.finding().undated()
                        || opening.finding().undated()
                        || (change.first() <= opening.first() + REPORTING_MILLIS
                                && change.last() >= opening.first() - TRIGGER_MILLIS))
                .filter(change -> members.stream().anyMatch(member -> concerns(change.place(), member)))
                .max(Run.ORDER)
                .orElse(null);
    }

    private static boolean concerns(Place change, Trouble member) {
        boolean onNode =
                change.node() == null || member.node() == null || change.node().equals(member.node());
        boolean inNamespace = change.namespace() == null
                || (member.condition().scope() != Scope.NODE
                        && member.runs().stream()
                                .anyMatch(run -> change.namespace()
                                        .equals(requireNonNullElse(run.place().namespace(), change.namespace()))));
        return onNode
                && inNamespace
                && (change.workload() == null
                        || member.runs().stream()
                                .anyMatch(run -> Objects.equals(
                                        change.workload(), run.place().workload())));
    }
}

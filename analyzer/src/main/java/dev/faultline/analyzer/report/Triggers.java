package dev.faultline.analyzer.report;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.faultline.analyzer.diagnosis.ContextKeys;
import dev.faultline.analyzer.diagnosis.Derivation;
import dev.faultline.analyzer.diagnosis.Diagnosis;
import dev.faultline.analyzer.diagnosis.Interval;
import dev.faultline.analyzer.facts.FactStore;
import dev.faultline.analyzer.objects.ClusterView;
import dev.faultline.analyzer.objects.Paths;
import dev.faultline.analyzer.rules.Rule;
import dev.faultline.analyzer.signal.Channel;
import dev.faultline.analyzer.signal.Finding;
import dev.faultline.schemas.incident.Scope;
import dev.faultline.schemas.incident.Trigger;
import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.ObjectRef;
import dev.faultline.schemas.observation.Place;
import dev.faultline.schemas.observation.Relation;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the latest change that came before a diagnosis's onset and touched something related to it. */
public record Triggers(
        Diagnosis diagnosis,
        List<Interval> own,
        Optional<ObjectRef> faultObject,
        Derivation derivation,
        FactStore facts) {
    private static final long WINDOW_MILLIS = Duration.ofMinutes(30).toMillis();

    /** A change is often reported a moment after its first effect. */
    private static final long REPORTING_MILLIS = 5_000;

    /** A trigger came before the onset, so only the places that failed first are looked at. */
    private static final int MOST_INTERVALS = 100;

    private static final Set<String> COMMON_WORDS =
            Set.of("kube", "node", "config", "system", "cluster", "default", "controller", "role", "binding");

    static Trigger recordOf(Interval change) {
        return new Trigger(
                change.condition().id(),
                change.condition().title(),
                EvidenceList.of(List.of(change)),
                change.example().fields());
    }

    public static boolean couldPrecede(Interval change, Diagnosis diagnosis) {
        long onset = diagnosis.opening().first();
        return change.first() <= onset + REPORTING_MILLIS && change.last() >= onset - WINDOW_MILLIS;
    }

    Optional<Interval> find() {
        if (diagnosis.cause().triggers().isEmpty()) {
            return Optional.empty();
        }
        List<Interval> early = own.subList(0, Math.min(own.size(), MOST_INTERVALS));
        Set<String> nodes = Diagnosis.nodesOf(early);
        Set<ObjectRef> objects = relatedObjects(early);
        Set<Place> workloads = relatedWorkloads(early);
        return Stream.of(
                        Stream.of(ContextKeys.ANYWHERE),
                        nodes.isEmpty()
                                ? Stream.of(ContextKeys.changesOn(null))
                                : nodes.stream().map(ContextKeys::changesOn),
                        objects.stream().flatMap(object -> ContextKeys.changesTo(object.name(), object.namespace())),
                        workloads.stream()
                                .flatMap(workload -> ContextKeys.changesTo(
                                        requireNonNull(workload.workload()), workload.namespace())))
                .flatMap(keys -> keys)
                .distinct()
                .flatMap(key -> derivation.context(key).stream())
                .filter(change ->
                        diagnosis.cause().triggers().contains(change.condition().id()) && cameBefore(change, early))
                .filter(change -> touches(change, early, objects, workloads))
                .max(Interval.ORDER);
    }

    /** Without dates, only what a person pasted with the evidence counts. An undated line of a program could be of any age. */
    private boolean cameBefore(Interval change, List<Interval> early) {
        Interval opening = diagnosis.opening();
        if (!change.finding().undated() && !opening.finding().undated()) {
            return couldPrecede(change, diagnosis);
        }
        Channel channel = change.finding().channel();
        boolean ofProgram =
                channel.program() != null && !Set.of(Body.Log.SHELL, "api").contains(channel.program());
        return !(change.finding().undated() && ofProgram)
                && early.stream()
                        .anyMatch(interval ->
                                folderOf(interval).equals(folderOf(change)) && !isEarlierInFile(interval, change));
    }

    private boolean touches(Interval change, List<Interval> early, Set<ObjectRef> objects, Set<Place> workloads) {
        Place place = change.place();
        ObjectRef object = change.finding().object();
        if (object != null && objects.stream().anyMatch(object::couldBe)) {
            return true;
        }
        if (place.workload() != null && change.foreignKind().isEmpty()) {
            return workloads.stream()
                    .anyMatch(workload -> place.workload().equals(workload.workload())
                            && (place.namespace() == null
                                    || workload.namespace() == null
                                    || place.namespace().equals(workload.namespace())));
        }
        String name = change.values().get("name");
        return name == null
                || ((place.namespace() == null || !change.input().followsObjects()) && isNamedIn(early, name));
    }

    /** What a system component depends on is in no spec, so its evidence must name what was changed. */
    private boolean isNamedIn(List<Interval> early, String name) {
        String evidence = early.stream()
                .map(interval ->
                        interval.example().text() + " " + interval.values().values() + " "
                                + interval.finding().channel().program())
                .collect(joining(
                        " ", diagnosis.cause().id() + " " + diagnosis.cause().title() + " ", ""))
                .toLowerCase(Locale.ROOT);
        return evidence.contains(name)
                || (diagnosis.cause().scope() != Scope.WORKLOAD
                        && Arrays.stream(name.split("[^a-z0-9]+"))
                                .anyMatch(word ->
                                        word.length() > 2 && !COMMON_WORDS.contains(word) && evidence.contains(word)));
    }

    private Set<ObjectRef> relatedObjects(List<Interval> early) {
        ClusterView cluster = facts.during(diagnosis.opening().first(), Long.MAX_VALUE);
        Set<ObjectRef> objects = new HashSet<>(faultObject.stream().toList());
        faultObject.ifPresent(object -> objects.addAll(cluster.targets(object, Relation.Type.CALLS)));
        for (Interval interval : early) {
            interval.object().filter(object -> isSuspect(interval)).ifPresent(object -> {
                objects.add(object);
                objects.addAll(cluster.targets(object, Relation.Type.MOUNTS));
                objects.addAll(cluster.targets(object, Relation.Type.OWNED_BY));
            });
        }
        return objects;
    }

    /** The workloads that speak for themselves, and those that serve the object at fault. */
    private Set<Place> relatedWorkloads(List<Interval> early) {
        ClusterView cluster = facts.during(diagnosis.opening().first(), Long.MAX_VALUE);
        List<ObjectRef> start = faultObject.stream().toList();
        Stream<Place> serving = Stream.of(
                        List.of(Relation.Type.SELECTS), List.of(Relation.Type.CALLS, Relation.Type.SELECTS))
                .flatMap(path -> Paths.follow(cluster, start, path, List.of()).stream())
                .flatMap(pod -> cluster.get(pod).stream())
                .map(pod -> Place.ofWorkload(pod.ref().namespace(), pod.workload()));
        return Stream.concat(early.stream().filter(this::isSuspect).map(Interval::place), serving)
                .filter(place -> place.workload() != null)
                .map(place -> Place.ofWorkload(place.namespace(), place.workload()))
                .collect(toSet());
    }

    /** A workload that an event names under a fault of its node or cluster is a victim, and its own changes are not to blame. */
    private boolean isSuspect(Interval interval) {
        Rule rule = interval.rule();
        return diagnosis.cause().scope() == Scope.WORKLOAD
                || (rule != null && rule.selector().check() != null)
                || (interval.finding().nature() != Finding.Nature.EVENT
                        && interval.place().container() != null);
    }

    private static boolean isEarlierInFile(Interval evidence, Interval change) {
        Long line = evidence.example().line();
        Long changeLine = change.example().line();
        return Objects.equals(
                        evidence.finding().channel().file(),
                        change.finding().channel().file())
                && line != null
                && changeLine != null
                && line < changeLine;
    }

    private static String folderOf(Interval interval) {
        String file = requireNonNullElse(interval.finding().channel().file(), "");
        return file.substring(0, file.lastIndexOf('/') + 1);
    }
}

package dev.faultline.analyzer.engine;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;

import dev.faultline.analyzer.rules.Condition;
import dev.faultline.analyzer.rules.RuleBook;
import dev.faultline.analyzer.signal.Finding;
import dev.faultline.analyzer.signal.Keys;
import dev.faultline.analyzer.signal.Span;
import dev.faultline.analyzer.signal.Subject;
import dev.faultline.schemas.Texts;
import dev.faultline.schemas.incident.Closure;
import dev.faultline.schemas.incident.Evidence;
import dev.faultline.schemas.incident.Incident;
import dev.faultline.schemas.incident.Moment;
import dev.faultline.schemas.incident.Status;
import dev.faultline.schemas.incident.Step;
import dev.faultline.schemas.incident.Symptom;
import dev.faultline.schemas.incident.Trigger;
import dev.faultline.schemas.incident.Workload;
import dev.faultline.schemas.observation.Place;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a draft out as an incident record. */
final class Report {
    private static final int MOST_NODES = 500;
    private static final int MOST_WORKLOADS = 50;
    private static final int MOST_EVIDENCE = 10;
    private static final int MOST_SYMPTOMS = 20;
    private static final int MOST_MOMENTS = 50;
    private static final int MOST_STEPS = 20;

    private static final int LONGEST_EXAMPLE = 300;

    private final Draft draft;
    private final RuleBook book;
    private final Surroundings surroundings;
    private final List<Run> runs;
    private final List<Run> explained;

    Report(Draft draft, RuleBook book, Surroundings surroundings) {
        this.surroundings = surroundings;
        this.draft = draft;
        this.book = book;
        runs = draft.runs();
        explained = draft.explainedRuns();
    }

    /** The incident, with no id or revision yet. */
    Incident incident(String cluster) {
        Closure closure = draft.closure();
        Condition cause = draft.cause();
        List<String> nodes = nodes();
        List<String> recovered = recoveredNodes(nodes, closure);
        List<Workload> workloads = workloads();
        List<Evidence> evidence = evidence();
        List<Symptom> symptoms = symptoms();
        List<Moment> timeline = Timeline.of(draft, recovered);
        Particulars particulars = new Particulars(draft, book);
        Map<String, String> details = particulars.details();
        if (cause.id().startsWith("cni.")) {
            surroundings.compareCniConfig(nodes).ifPresent(comparison -> details.put("peers", comparison));
        }
        Map<String, String> values = particulars.values(details, nodes);
        List<Step> steps = cause.advice().stream()
                .filter(advice -> advice.when().admits(values::get))
                .map(advice -> advice.fill(values))
                .toList();
        Run change = draft.trigger();
        return new Incident(
                Incident.VERSION,
                "",
                0,
                cluster,
                cause.id(),
                cause.title(),
                cause.meaning().prose(values),
                cause.severity(),
                closure == null ? Status.OPEN : Status.RESOLVED,
                cause.scope(),
                Instant.ofEpochMilli(draft.opening().first()),
                Instant.ofEpochMilli(runs.stream().mapToLong(Run::last).max().orElseThrow()),
                Counts.of(runs),
                cap(nodes, MOST_NODES),
                nodes.size(),
                cap(recovered, MOST_NODES),
                recovered.size(),
                cap(workloads, MOST_WORKLOADS),
                workloads.size(),
                surroundings.labels(nodes, workloads),
                details,
                cap(evidence, MOST_EVIDENCE),
                evidence.size(),
                cap(symptoms, MOST_SYMPTOMS),
                symptoms.size(),
                change == null
                        ? null
                        : new Trigger(
                                change.condition().id(), change.condition().title(), evidenceOf(List.of(change))),
                cap(timeline, MOST_MOMENTS),
                timeline.size(),
                cap(steps, MOST_STEPS),
                steps.size(),
                closure,
                null);
    }

    /** A cause with no node of its own is taken to be where its effects are, or else on the nodes that it speaks of. */
    private List<String> nodes() {
        Set<String> nodes = nodesOf(runs);
        if (nodes.isEmpty()) {
            nodes = nodesOf(explained);
        }
        if (nodes.isEmpty()) {
            runs.stream()
                    .map(run -> run.example().details().get(Span.NAMED_NODE))
                    .filter(Objects::nonNull)
                    .forEach(nodes::add);
        }
        return List.copyOf(nodes);
    }

    private List<String> recoveredNodes(List<String> nodes, @Nullable Closure closure) {
        if (closure != null) {
            return nodes;
        }
        SortedSet<String> recovered = Draft.nodesOf(runs);
        recovered.removeAll(Draft.nodesOf(runs.stream().filter(Run::isOpen).toList()));
        Set<String> quiet = Draft.nodesOf(
                runs.stream().filter(run -> run.closedFor(Closure.Reason.QUIET)).toList());
        quiet.retainAll(Draft.nodesOf(explained.stream().filter(Run::isOpen).toList()));
        recovered.removeAll(quiet);
        return List.copyOf(recovered);
    }

    private List<Workload> workloads() {
        return Stream.concat(surroundings.placesOf(runs), surroundings.placesOf(explained))
                .filter(place -> place.workload() != null)
                .collect(groupingBy(
                        place -> Place.ofWorkload(place.namespace(), place.workload()), LinkedHashMap::new, toList()))
                .values()
                .stream()
                .map(alike -> new Workload(
                        alike.get(0).namespace(), requireNonNull(alike.get(0).workload()), pods(alike.stream())))
                .toList();
    }

    /** Each rule's first line leads, then each node's, so that the capped list shows the most. */
    private List<Evidence> evidence() {
        List<Evidence> all = runs.stream()
                .collect(groupingBy(
                        run -> Keys.of(
                                run.finding().rule(),
                                run.place().node(),
                                run.place().namespace(),
                                run.place().pod()),
                        LinkedHashMap::new,
                        toList()))
                .values()
                .stream()
                .map(this::evidenceOf)
                .toList();
        Set<Evidence> ordered = new LinkedHashSet<>();
        Set<String> shown = new HashSet<>();
        all.stream().filter(evidence -> shown.add("rule " + evidence.rule())).forEach(ordered::add);
        ordered.forEach(evidence -> shown.add("node " + evidence.node()));
        all.stream().filter(evidence -> shown.add("node " + evidence.node())).forEach(ordered::add);
        ordered.addAll(all);
        return List.copyOf(ordered);
    }

    private Evidence evidenceOf(List<Run> alike) {
        Run run = alike.get(0);
        Finding finding = run.finding();
        return new Evidence(
                Instant.ofEpochMilli(run.example().first()),
                finding.undated(),
                textOf(run),
                finding.rule(),
                Counts.of(alike),
                run.place().node(),
                run.place().namespace(),
                run.place().pod(),
                finding.channel().source(),
                finding.channel().file(),
                run.example().line());
    }

    /** A state's statement leaves out the object's name, and what a check found in its spec. */
    private String textOf(Run run) {
        Subject subject = run.finding().subject();
        if (!run.isStanding() || subject == null) {
            return run.example().text();
        }
        boolean checked = book.rule(run.finding().rule())
                        .map(rule -> rule.selector().check())
                        .isPresent()
                && !Rivalry.isProvider(run);
        String name = subject.name().isEmpty() || run.example().text().endsWith(" " + subject.name())
                ? ""
                : subject.name() + ": ";
        return name
                + run.example().text()
                + (checked && !run.example().details().isEmpty()
                        ? " " + new TreeMap<>(run.example().details())
                        : "");
    }

    private List<Symptom> symptoms() {
        return explained.stream()
                .collect(groupingBy(run -> run.condition().id(), TreeMap::new, toList()))
                .values()
                .stream()
                .map(alike -> new Symptom(
                        alike.get(0).condition().id(),
                        alike.get(0).condition().title(),
                        Counts.of(alike),
                        pods(surroundings.placesOf(alike)),
                        nodesOf(alike).size(),
                        Texts.shorten(textOf(alike.get(0)), LONGEST_EXAMPLE)))
                .sorted(comparingLong(Symptom::count).reversed())
                .toList();
    }

    private Set<String> nodesOf(List<Run> some) {
        return surroundings
                .placesOf(some)
                .map(Place::node)
                .filter(Objects::nonNull)
                .collect(toCollection(TreeSet::new));
    }

    private static int pods(Stream<Place> places) {
        return (int) places.map(Place::pod).filter(Objects::nonNull).distinct().count();
    }

    private static <T> List<T> cap(List<T> items, int most) {
        return List.copyOf(items.subList(0, Math.min(most, items.size())));
    }
}

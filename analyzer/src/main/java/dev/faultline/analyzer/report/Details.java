package dev.faultline.analyzer.report;

import static java.util.Comparator.comparing;

import dev.faultline.analyzer.compare.Comparison;
import dev.faultline.analyzer.compare.EveryIncident;
import dev.faultline.analyzer.compare.Rollouts;
import dev.faultline.analyzer.diagnosis.Diagnosis;
import dev.faultline.analyzer.diagnosis.Episode;
import dev.faultline.analyzer.diagnosis.Interval;
import dev.faultline.analyzer.facts.FactStore;
import dev.faultline.analyzer.rules.Lookup;
import dev.faultline.analyzer.rules.Rule;
import dev.faultline.analyzer.rules.RuleBook;
import dev.faultline.analyzer.signal.Listening;
import dev.faultline.analyzer.signal.Span;
import dev.faultline.analyzer.signal.Subject;
import dev.faultline.schemas.Texts;
import dev.faultline.schemas.incident.Scope;
import dev.faultline.schemas.observation.ObjectRef;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a diagnosis's evidence and objects say beyond their places: its details, and the values for its texts. */
final class Details {
    private static final int MOST_DETAILS = 30;
    private static final int LONGEST_ERROR = 400;

    /** A node's collector that is heard this long after the onset has outlived the fault. */
    private static final long HEARD_MILLIS = 15_000;

    private final Diagnosis diagnosis;
    private final List<String> nodes;
    private final FactStore facts;
    private final RuleBook book;
    private final Interval lead;
    private final Optional<ObjectRef> workload;
    private final Map<String, String> placeValues;
    private final NavigableMap<String, String> details;

    /** {@code nodes} are those to show in commands. */
    Details(
            Diagnosis diagnosis,
            List<Interval> own,
            List<Interval> explained,
            List<String> nodes,
            FactStore facts,
            RuleBook book) {
        this.diagnosis = diagnosis;
        this.nodes = nodes;
        this.facts = facts;
        this.book = book;
        lead = Episode.leadOf(own);
        workload = new Replicas(facts).workloadOf(lead);
        placeValues = placeValuesOf(own);
        details = new TreeMap<>(lead.example().details());
        own.forEach(interval -> interval.example().details().forEach(details::putIfAbsent));
        diagnosis.members().stream()
                .filter(member -> !member.inspected().isEmpty())
                .min(comparing(member -> member.intervals().stream()
                        .noneMatch(interval -> interval.key().equals(lead.key()))))
                .ifPresent(member -> details.putAll(member.inspected()));
        for (Lookup lookup : book.lookups()) {
            explained.stream()
                    .map(interval -> interval.example().details().get(lookup.id()))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .ifPresent(value -> details.putIfAbsent(lookup.id(), value));
        }
        Optional.ofNullable(lead.rule())
                .flatMap(Rule::conflict)
                .ifPresent(conflict -> conflict.summarise(
                        details,
                        own.stream()
                                .map(interval -> interval.example().details())
                                .toList()));
        details.remove(Span.NAMED_NODE);
        if (lead.finding().variant() != null) {
            details.remove(Span.LEVEL);
        }
        Map<String, String> known = placed();
        known.put("cause", diagnosis.cause().id());
        known.put("nodes", String.join(" ", nodes));
        Comparison.Input input =
                new Comparison.Input(lead.object().orElse(null), lead.example().text(), known);
        EveryIncident.COMPARISONS.forEach(comparison -> details.putAll(comparison.details(input, facts.latest())));
    }

    Interval lead() {
        return lead;
    }

    @Nullable
    String reason() {
        String reason = details.get("reason");
        return reason != null && diagnosis.cause().reasons().contains(reason) ? reason : null;
    }

    /** What the cause names, or else the one node, the workload or the other object that the evidence is about. */
    Optional<ObjectRef> faultObject() {
        Optional<ObjectRef> named = diagnosis.cause().faultObject(placed());
        if (named.isPresent()) {
            return named;
        }
        return switch (diagnosis.cause().scope()) {
            case NODE -> nodes.size() == 1 ? Optional.of(ObjectRef.node(nodes.get(0))) : Optional.empty();
            case WORKLOAD -> lead.foreignKind().isEmpty() ? workload.or(lead::object) : lead.object();
            case CLUSTER -> lead.object().filter(object -> !lead.foreignKind().isEmpty());
        };
    }

    Map<String, String> shown(@Nullable Interval lastError) {
        NavigableMap<String, String> shown = new TreeMap<>(details);
        while (shown.size() >= MOST_DETAILS) {
            shown.pollLastEntry();
        }
        addLastError(shown, lastError);
        return shown;
    }

    Map<String, String> values(@Nullable Interval change, @Nullable Interval lastError) {
        Map<String, String> values = placed();
        addLastError(values, lastError);
        faultObject().ifPresent(object -> {
            values.put("faultKind", object.kind());
            values.put("faultName", object.name());
            values.compute("faultNamespace", (name, old) -> object.namespace());
        });
        if (change != null) {
            values.put("triggerId", change.condition().id());
            new Replicas(facts).workloadOf(change).or(change::object).ifPresent(object -> {
                values.put("triggerKind", object.kind());
                values.put("triggerName", object.name());
                boolean own = object.name().equals(values.get("workload"))
                        && change.condition().id().equals("workload-rolled-out");
                values.put("canUndo", own && Rollouts.canUndo(object, facts.latest()) ? "yes" : "no");
            });
        }
        if (diagnosis.input().followsObjects()) {
            facts.traitsOf(Subject.node(null), "collector").forEach(values::putIfAbsent);
            addNodeHeard(values);
        }
        book.lookups()
                .forEach(lookup -> lookup.extrasOf(values.get(lookup.id())).forEach(values::putIfAbsent));
        return values;
    }

    private Map<String, String> placed() {
        Map<String, String> values = new TreeMap<>(placeValues);
        values.putAll(details);
        return values;
    }

    /** The place comes whole from one pod, so that a command's names belong together. */
    private Map<String, String> placeValuesOf(List<Interval> own) {
        Map<String, String> values = lead.values();
        own.stream()
                .map(Interval::place)
                .filter(place -> place.pod() != null
                        && place.container() != null
                        && place.pod().equals(lead.place().pod())
                        && Objects.equals(place.namespace(), lead.place().namespace()))
                .findFirst()
                .ifPresent(place -> values.putIfAbsent("container", place.container()));
        if (!nodes.isEmpty()) {
            values.putIfAbsent("node", nodes.get(0));
        }
        workload.ifPresent(known -> values.putIfAbsent("workloadKind", known.kind()));
        return values;
    }

    private void addNodeHeard(Map<String, String> values) {
        String node = values.get("node");
        if (node != null && diagnosis.cause().scope() == Scope.NODE) {
            facts.sources()
                    .live()
                    .filter(source -> node.equalsIgnoreCase(source.node()))
                    .mapToLong(Listening::last)
                    .max()
                    .ifPresent(heard -> values.put("nodeHeard", heard >= lead.first() + HEARD_MILLIS ? "yes" : "no"));
        }
    }

    private static void addLastError(Map<String, String> values, @Nullable Interval lastError) {
        if (lastError != null) {
            values.putIfAbsent("lastError", Texts.shorten(lastError.latest().text(), LONGEST_ERROR));
        }
    }
}

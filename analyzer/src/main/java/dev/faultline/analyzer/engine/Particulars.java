package dev.faultline.analyzer.engine;

import static java.util.stream.Collectors.joining;

import dev.faultline.analyzer.rules.CniProviders;
import dev.faultline.analyzer.rules.Lookup;
import dev.faultline.analyzer.rules.RuleBook;
import dev.faultline.analyzer.signal.Span;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/** What a draft's lines said beyond their places: the incident's details, and the values for its steps. */
final class Particulars {
    private static final int MOST_DETAILS = 30;

    private final RuleBook book;
    private final List<Run> runs;
    private final List<Run> explained;
    private final Run lead;

    Particulars(Draft draft, RuleBook book) {
        this.book = book;
        runs = draft.runs();
        explained = draft.explainedRuns();
        lead = leadOf(runs);
    }

    Map<String, String> details() {
        NavigableMap<String, String> details = new TreeMap<>(lead.example().details());
        runs.forEach(run -> run.example().details().forEach(details::putIfAbsent));
        for (Lookup lookup : book.lookups()) {
            explained.stream()
                    .map(run -> run.example().details().get(lookup.id()))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .ifPresent(value -> details.putIfAbsent(lookup.id(), value));
        }
        if (details.remove(CniProviders.ROLE) != null) {
            details.put(
                    "providers",
                    runs.stream()
                            .filter(Rivalry::isProvider)
                            .map(run -> run.example().details().get(CniProviders.PROVIDER))
                            .distinct()
                            .sorted()
                            .collect(joining(", ")));
        }
        details.remove(Span.NAMED_NODE);
        while (details.size() > MOST_DETAILS) {
            details.remove(details.lastKey());
        }
        return details;
    }

    /** The values for the steps. The place comes whole from one run, so that a command's names belong together. */
    Map<String, String> values(Map<String, String> details, List<String> nodes) {
        Map<String, String> values = new HashMap<>(details);
        values.putAll(lead.values());
        if (!nodes.isEmpty()) {
            values.putIfAbsent("node", nodes.get(0));
        }
        book.lookups()
                .forEach(lookup -> lookup.extrasOf(details.get(lookup.id())).forEach(values::putIfAbsent));
        return values;
    }

    /** The run to show in commands: one that is still failing, with as much of its place known as possible. */
    private static Run leadOf(List<Run> runs) {
        return runs.stream()
                .min(Comparator.<Run, Boolean>comparing(run -> !run.isOpen())
                        .thenComparing(run -> run.place().node() == null)
                        .thenComparing(run -> run.place().pod() == null)
                        .thenComparing(run -> run.place().container() == null)
                        .thenComparing(Run.ORDER))
                .orElseThrow();
    }
}

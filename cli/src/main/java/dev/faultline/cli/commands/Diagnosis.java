package dev.faultline.cli.commands;

import dev.faultline.analyzer.OfflineAnalyzer;
import dev.faultline.analyzer.diagnosis.Tuning;
import dev.faultline.analyzer.report.ExcerptErrors;
import dev.faultline.analyzer.report.UnexplainedError;
import dev.faultline.analyzer.rules.RuleBook;
import dev.faultline.cli.console.Console;
import dev.faultline.cli.output.Plural;
import dev.faultline.cli.output.Report;
import dev.faultline.collector.files.FileCollector;
import dev.faultline.collector.files.Input;
import dev.faultline.collector.files.Inputs;
import dev.faultline.collector.files.Summary;
import dev.faultline.collector.scan.Bundle;
import dev.faultline.collector.scan.ScanResult;
import dev.faultline.collector.scan.Selection;
import dev.faultline.schemas.incident.Incident;
import dev.faultline.schemas.incident.Status;
import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.Observation;
import dev.faultline.service.process.Futures;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run of the engine over observations and files, with no broker. One thread uses it at a time. */
public final class Diagnosis implements Consumer<Observation> {
    private final CompletableFuture<RuleBook> book;
    private final FileOptions files;
    private final Console console;
    private final List<Observation> ends = new ArrayList<>();
    private final List<String> checked = new ArrayList<>();
    private final List<Report.Unchecked> unchecked = new ArrayList<>();
    private String cluster;
    private @Nullable OfflineAnalyzer analyzer;
    private Consumer<Observation> copy = observation -> {};
    private final ExcerptErrors excerpt = new ExcerptErrors();
    private final Set<String> starting = new HashSet<>();
    private boolean scanned;
    private @Nullable Selection selection;

    /** The rules load on another thread, while the caller opens its sources. */
    Diagnosis(Supplier<RuleBook> rules, FileOptions files, String cluster, Console console) {
        book = CompletableFuture.supplyAsync(rules);
        this.files = files;
        this.cluster = cluster;
        this.console = console;
    }

    /** The name that the observations must carry. */
    public String cluster() {
        return cluster;
    }

    /** A source's {@link Body.End} is held until {@link #conclude}, so that all the sources are one capture. */
    @Override
    public void accept(Observation observation) {
        copy.accept(observation);
        if (observation.body() instanceof Body.End) {
            ends.add(observation);
        } else {
            analyzer().accept(observation);
            excerpt.accept(observation);
        }
    }

    /** From now on, this gets every observation too. */
    void copyTo(Consumer<Observation> sink) {
        copy = sink;
    }

    /** Reads files, folders, archives, bundles, or {@code -} for standard input. */
    public void read(List<String> paths) {
        try (Inputs inputs = Inputs.of(paths, console.in())) {
            boolean bundles = inputs.files().removeIf(this::readIfBundle);
            if (!bundles || !inputs.files().isEmpty()) {
                readFiles(inputs);
            }
        }
    }

    /** Takes what a scan says besides its observations. The report is then of the present, as the scan was. */
    void add(ScanResult result) {
        scanned = true;
        selection = result.selection();
        starting.addAll(result.starting());
        checked.addAll(result.checked());
        result.gaps().forEach(gap -> unchecked(gap.text(), gap.command()));
    }

    /** What has been said so far of what was read, for a bundle. */
    ScanResult account() {
        return new ScanResult(
                checked,
                unchecked.stream()
                        .map(gap -> new ScanResult.Gap(gap.text(), gap.command()))
                        .toList(),
                selection,
                starting);
    }

    /** Adds a sentence to the report's account of what was read. */
    public void checked(String sentence) {
        checked.add(sentence);
    }

    /** Adds something that could not be read, and the command that would supply it. */
    public void unchecked(String sentence, @Nullable String command) {
        unchecked.add(new Report.Unchecked(sentence, command));
    }

    /** Ends the input. */
    public Report conclude(boolean full) {
        ends.sort(Comparator.comparing(end -> end.timing().time(), Comparator.nullsLast(Comparator.naturalOrder())));
        ends.forEach(analyzer());
        ends.clear();
        Selection selected = selection;
        List<Incident> incidents = analyzer().incidents().stream()
                .filter(incident -> selected == null || selected.covers(incident))
                .toList();
        List<Incident> shown = incidents.stream()
                .filter(incident -> full || !scanned || incident.status() == Status.OPEN)
                .toList();
        long ended = incidents.stream()
                .filter(incident -> incident.status() == Status.RESOLVED)
                .count();
        if (ended > 0 && shown.size() < incidents.size()) {
            checked(Plural.of(ended, "incident") + " ended before the scan; --full shows "
                    + (ended == 1 ? "it." : "them."));
        }
        List<UnexplainedError> unexplained = analyzer().unexplained();
        if (incidents.isEmpty() && !scanned && excerpt.isExcerpt()) {
            unexplained = excerpt.addTo(unexplained, Futures.await(book));
            unchecked("The input is short, so it cannot show that the whole cluster is well.", "faultline scan");
        }
        return new Report(
                shown,
                unexplained.stream()
                        .filter(error -> !starting.contains(error.example().namespace() + "/"
                                + error.example().pod()))
                        .filter(error -> selected == null || selected.covers(error.example()))
                        .toList(),
                checked,
                unchecked,
                full);
    }

    /** A bundle keeps its cluster's name, on which its incidents' ids depend, unless another was asked for. */
    private boolean readIfBundle(Input input) {
        Optional<String> name = Bundle.clusterOf(input);
        if (name.isPresent()) {
            cluster = analyzer == null && cluster.equals(ClusterName.DEFAULT) ? name.get() : cluster;
            add(Bundle.read(input, cluster, this));
        }
        return name.isPresent();
    }

    private void readFiles(Inputs inputs) {
        FileCollector collector = files.collector(inputs, cluster);
        Sifting sifting = inputs.size() < Sifting.WORTHWHILE ? null : new Sifting(Futures.await(book));
        Summary summary;
        try (BackgroundSink<Observation> sink = new BackgroundSink<>(this)) {
            summary = FileFeed.feed(collector, inputs, sink, console, sifting == null ? null : sifting.first());
        }
        if (sifting != null) {
            sifting.revisit(collector, analyzer(), this);
        }
        accept(collector.end(1));
        if (summary.lines() <= ExcerptErrors.MOST_LINES) {
            collector.collectStatusLines(excerpt::acceptStatusLine);
        }
        checked(FileFeed.closingLine(summary));
        Stream.concat(inputs.skipped().stream(), summary.problems().stream())
                .forEach(problem -> unchecked(problem, null));
    }

    private OfflineAnalyzer analyzer() {
        if (analyzer == null) {
            analyzer = new OfflineAnalyzer(Futures.await(book), Tuning.DEFAULT, Instant.now());
        }
        return analyzer;
    }
}

package dev.faultline.analyzer;

import dev.faultline.analyzer.classify.Classifier;
import dev.faultline.analyzer.diagnosis.Tuning;
import dev.faultline.analyzer.engine.Engine;
import dev.faultline.analyzer.report.UnexplainedError;
import dev.faultline.analyzer.rules.RuleBook;
import dev.faultline.analyzer.signal.Signal;
import dev.faultline.analyzer.state.Store;
import dev.faultline.schemas.incident.Incident;
import dev.faultline.schemas.observation.Observation;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Drives the classifier and the engine in one process, with no broker. */
public final class OfflineAnalyzer implements Consumer<Observation> {
    private final RuleBook book;
    private final Map<Integer, Classifier> classifiers = new HashMap<>();
    private final Engine engine;
    private final Map<String, Incident> latest = new LinkedHashMap<>();
    private final long now;

    /** {@code now} stands in for the broker's time. */
    public OfflineAnalyzer(RuleBook book, Tuning tuning, Instant now) {
        this.book = book;
        engine = new Engine(book, tuning, Store.unsaved());
        this.now = now.toEpochMilli();
    }

    @Override
    public void accept(Observation observation) {
        accept(observation, 0, now);
    }

    /** Takes a record as it stands on the observation topic. */
    public void accept(Observation observation, int partition, long appendTime) {
        correlate(classifiers
                .computeIfAbsent(partition, number -> new Classifier(book, Store.unsaved(), number))
                .accept(observation, appendTime));
    }

    /** Judges a source's files as they stand, although more of them will come. It publishes nothing. */
    public void diagnoseSoFar(String source) {
        classifiers.values().forEach(classifier -> correlate(classifier.flush()));
        engine.diagnoseSoFar(source, now);
    }

    /** The name, UID and sandbox ids of each pod whose failures could be reported. */
    public Set<String> namesInTrouble() {
        return engine.namesInTrouble();
    }

    /** The latest revision of each incident. */
    public List<Incident> incidents() {
        return List.copyOf(latest.values());
    }

    /** At most five errors that no incident accounts for, the one to read first on top. */
    public List<UnexplainedError> unexplained() {
        return engine.unexplained();
    }

    private void correlate(List<Signal> signals) {
        signals.forEach(signal -> engine.accept(signal).forEach(incident -> latest.put(incident.id(), incident)));
    }
}

package dev.faultline.analyzer.classify;

import static java.util.stream.Collectors.toCollection;

import dev.faultline.analyzer.rules.RuleBook;
import dev.faultline.analyzer.signal.Fact;
import dev.faultline.analyzer.signal.Finding;
import dev.faultline.analyzer.signal.Keys;
import dev.faultline.analyzer.signal.Signal;
import dev.faultline.analyzer.state.Store;
import dev.faultline.analyzer.state.Table;
import dev.faultline.schemas.Texts;
import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.Observation;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns one partition's observations into signals. Facts are merged until the next tick, which is when the engine would
 * look at them anyway, so a flood costs one signal for each rule and place in each interval.
 */
public final class Classifier {
    private static final int MOST_PENDING = 5_000;

    private final RuleBook book;
    private final int partition;
    private final Resends resends;
    private final Table<Signal> pending;

    public Classifier(RuleBook book, Store store, int partition) {
        this.book = book;
        this.partition = partition;
        resends = new Resends(store);
        pending = new Table<>(store, "pending", Signal.class);
    }

    /** The signals that are now due. {@code appendTime} is the broker's. */
    public List<Signal> accept(Observation observation, long appendTime) {
        Body body = observation.body();
        String cluster = observation.cluster();
        if (body instanceof Body.Tick tick) {
            resends.forgetOld(appendTime);
            return flushBefore(Signal.of(cluster, appendTime, new Fact.Progress(partition, tick.partitions())));
        }
        if (body instanceof Body.End end) {
            return flushBefore(
                    Signal.of(cluster, appendTime, new Fact.Ended(observation.source(), partition, end.partitions())));
        }
        if (body instanceof Body.Resolution resolution) {
            Fact dismissal = new Fact.Dismissal(resolution.incident(), Texts.shorten(resolution.note(), 1000));
            return resends.admit(observation, appendTime)
                    ? flushBefore(Signal.of(cluster, appendTime, dismissal))
                    : List.of();
        }
        List<Fact.Cumulative> facts = Reading.factsOf(observation, appendTime, book);
        // Only lines are counted. Every other fact comes out the same however often it is merged.
        boolean counted = body instanceof Body.Log && facts.stream().anyMatch(Finding.class::isInstance);
        if (facts.isEmpty() || (counted && !resends.admit(observation, appendTime))) {
            return List.of();
        }
        for (Fact.Cumulative fact : facts) {
            // Findings sort first: a state's milestone must not reach the engine ahead of what the same state proves.
            String key =
                    Keys.of(fact instanceof Finding ? null : fact.getClass().getSimpleName(), cluster, fact.key());
            pending.merge(
                    key,
                    Signal.of(cluster, appendTime, fact),
                    appendTime,
                    (old, added) -> Signal.of(cluster, appendTime, ((Fact.Cumulative) old.fact()).merge(fact)));
        }
        return pending.size() > MOST_PENDING ? flush() : List.of();
    }

    private List<Signal> flushBefore(Signal last) {
        List<Signal> signals = flush();
        signals.add(last);
        return signals;
    }

    private List<Signal> flush() {
        List<Signal> signals = pending.rows().stream().map(Table.Row::value).collect(toCollection(ArrayList::new));
        pending.removeIf(row -> true);
        return signals;
    }
}

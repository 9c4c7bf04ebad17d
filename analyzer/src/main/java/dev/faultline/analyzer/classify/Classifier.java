package dev.faultline.analyzer.classify;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toCollection;

import dev.faultline.analyzer.rules.RuleBook;
import dev.faultline.analyzer.signal.Fact;
import dev.faultline.analyzer.signal.Finding;
import dev.faultline.analyzer.signal.Keys;
import dev.faultline.analyzer.signal.Link;
import dev.faultline.analyzer.signal.Milestone;
import dev.faultline.analyzer.signal.Signal;
import dev.faultline.analyzer.state.Store;
import dev.faultline.analyzer.state.Table;
import dev.faultline.schemas.Texts;
import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.Observation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Turns one partition's observations into signals. News goes out at once. Repeats of a line are merged until the next
 * tick, so a flood costs two signals for each rule and place in each interval.
 */
public final class Classifier {
    private static final int MOST_PENDING = 20_000;

    /** Shorter than a recovery takes to settle, so that a repeat that is held back cannot let one be announced. */
    private static final long LOUD_INTERVAL_MILLIS = 10_000;

    private final RuleBook book;
    private final int partition;
    private final Resends resends;
    private final Table<Signal> pending;
    /** For each finding that was sent in this interval, when its line was written. */
    private final Map<String, Long> sentInInterval = new HashMap<>();

    private final SentLinks links = new SentLinks();
    private final Din din;
    private long intervalStart;

    public Classifier(RuleBook book, Store store, int partition) {
        this.book = book;
        this.partition = partition;
        resends = new Resends(store);
        pending = new Table<>(store, "pending", Signal.class);
        din = new Din(book);
    }

    /** The signals that are now due. {@code appendTime} is the broker's. */
    public List<Signal> accept(Observation observation, long appendTime) {
        Body body = observation.body();
        String cluster = observation.cluster();
        if (body instanceof Body.Tick tick) {
            return tick(Signal.of(cluster, appendTime, new Fact.Progress(partition, tick.partitions())));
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
        return signalsOf(facts, cluster, appendTime, counted);
    }

    /** The repeats that have been held back. */
    public List<Signal> flush() {
        List<Signal> signals = pending.rows().stream()
                .sorted(comparing(Table.Row::key))
                .map(Table.Row::value)
                .collect(toCollection(ArrayList::new));
        pending.removeIf(row -> true);
        sentInInterval.clear();
        return signals;
    }

    /** Findings go first: a state's milestone must not reach the engine ahead of what the same state proves. */
    private List<Signal> signalsOf(List<Fact.Cumulative> facts, String cluster, long time, boolean counted) {
        List<Signal> signals = new ArrayList<>();
        boolean muffled = counted;
        for (Fact.Cumulative fact : facts) {
            if (fact instanceof Finding whole) {
                Finding finding = counted ? din.muffle(whole) : whole;
                muffled &= whole.isOfPod() && !finding.isOfPod();
                if (!counted || !holdBack(finding, cluster, time)) {
                    signals.add(Signal.of(cluster, time, finding));
                }
            }
        }
        for (Fact.Cumulative fact : facts) {
            if (fact instanceof Milestone milestone) {
                din.hear(milestone);
            }
            boolean wanted = fact instanceof Link link
                    ? !muffled && !(counted && din.drowns(link)) && links.isNews(cluster, link)
                    : !(fact instanceof Finding);
            if (wanted) {
                signals.add(Signal.of(cluster, time, fact));
            }
        }
        if (sentInInterval.size() > MOST_PENDING) {
            signals.addAll(flush());
        }
        return signals;
    }

    private boolean holdBack(Finding finding, String cluster, long time) {
        String key = Keys.of(cluster, finding.key());
        Long sent = sentInInterval.putIfAbsent(key, finding.last());
        if (sent != null) {
            Finding repeat = finding.following(sent);
            pending.merge(
                    key,
                    Signal.of(cluster, time, repeat),
                    time,
                    (old, added) -> Signal.of(cluster, time, ((Finding) old.fact()).merge(repeat)));
        }
        return sent != null;
    }

    private List<Signal> tick(Signal progress) {
        resends.forgetOld(progress.time());
        din.fade(progress.time());
        if (din.isLoud() && progress.time() < intervalStart + LOUD_INTERVAL_MILLIS) {
            return List.of(progress);
        }
        intervalStart = progress.time();
        return flushBefore(progress);
    }

    private List<Signal> flushBefore(Signal last) {
        List<Signal> signals = flush();
        signals.add(last);
        return signals;
    }
}

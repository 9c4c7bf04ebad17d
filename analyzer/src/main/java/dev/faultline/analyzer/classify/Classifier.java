package dev.faultline.analyzer.classify;

import dev.faultline.analyzer.rules.RuleBook;
import dev.faultline.analyzer.signal.Fact;
import dev.faultline.analyzer.signal.Finding;
import dev.faultline.analyzer.signal.Link;
import dev.faultline.analyzer.signal.Milestone;
import dev.faultline.analyzer.signal.Notes;
import dev.faultline.analyzer.signal.Signal;
import dev.faultline.analyzer.state.Store;
import dev.faultline.schemas.Texts;
import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.Observation;
import dev.faultline.schemas.observation.Timing;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Turns one partition's observations into signals. News goes out at once. Repeats of a line, and notes on pods, wait for the next
 * tick, so a flood costs two signals for each rule and place in each interval.
 */
public final class Classifier {

    /** Shorter than a recovery takes to settle, so that a repeat that is held back cannot let one be announced. */
    private static final long LOUD_INTERVAL_MILLIS = 10_000;

    private static final long SWEEP_MILLIS = Duration.ofMinutes(1).toMillis();

    private final RuleBook book;
    private final int partition;
    private final Resends resends;
    private final Repeats repeats;
    private final UnsentNotes notes;

    private final SentLinks links = new SentLinks();
    private final Din din;
    private final FamiliarLines familiar;
    private long intervalStart;
    private long swept;

    public Classifier(RuleBook book, Store store, int partition) {
        this.book = book;
        this.partition = partition;
        resends = new Resends(store);
        repeats = new Repeats(store);
        notes = new UnsentNotes(store);
        din = new Din(book);
        familiar = new FamiliarLines(din);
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
        // Only lines are counted. Every other fact comes out the same however often it is merged.
        return body instanceof Body.Log log
                ? line(observation, log, appendTime)
                : signalsOf(Reading.factsOf(observation, appendTime, book), cluster, appendTime, false);
    }

    /** Whether thousands of its pods are failing, so that no one finding is urgent. */
    public boolean isLoud() {
        return din.isLoud();
    }

    /** Whatever has been held back. */
    public List<Signal> flush() {
        return flush(false);
    }

    private List<Signal> line(Observation observation, Body.Log log, long time) {
        String cluster = observation.cluster();
        Timing timing = observation.timing();
        long happened = timing.happened(time);
        Long likeness =
                din.isLoud() && !timing.recorded() && timing.lastedMillis() == 0 ? Likeness.of(observation, log) : null;
        List<String> keys = likeness == null ? List.of() : familiar.keysOf(likeness, happened);
        if (repeats.canCount(keys, happened, observation.sequence())) {
            if (resends.admit(observation, time)) {
                repeats.count(keys, happened, observation.sequence(), time);
            }
            return List.of();
        }
        List<Fact.Cumulative> facts = Reading.factsOf(observation, time, book);
        if (facts.stream().noneMatch(Finding.class::isInstance)) {
            return signalsOf(facts, cluster, time, false);
        }
        if (!resends.admit(observation, time)) {
            return List.of();
        }
        List<Fact.Cumulative> muffled = din.muffle(facts);
        if (likeness != null && keys.isEmpty()) {
            familiar.learn(likeness, cluster, facts, happened);
        }
        return signalsOf(muffled, cluster, time, true);
    }

    /** A finding goes after the notes that may place it, and before its own: a state's milestone must not overtake what the state proves. */
    private List<Signal> signalsOf(List<Fact.Cumulative> facts, String cluster, long time, boolean counted) {
        List<Signal> signals = new ArrayList<>();
        for (Fact.Cumulative fact : facts) {
            if (fact instanceof Finding finding && (!counted || !repeats.holdBack(finding, cluster, time))) {
                signals.add(Signal.of(cluster, time, finding));
            }
        }
        boolean prompt = !signals.isEmpty() && !din.isLoud();
        if (prompt) {
            signals.addAll(0, notes.send(cluster));
        }
        for (Fact.Cumulative fact : facts) {
            if (fact instanceof Link link ? links.isNews(cluster, link) : !(fact instanceof Finding)) {
                passOn(fact, cluster, time, signals);
            }
        }
        if (prompt || notes.isFull(cluster)) {
            signals.addAll(notes.send(cluster));
        }
        if (repeats.isFull()) {
            signals.addAll(flush());
        }
        return signals;
    }

    private void passOn(Fact.Cumulative fact, String cluster, long time, List<Signal> signals) {
        if (fact instanceof Milestone milestone) {
            din.hear(milestone);
        }
        String note = Notes.lineOf(fact);
        if (note == null) {
            signals.add(Signal.of(cluster, time, fact));
        } else {
            notes.add(cluster, note, time);
        }
    }

    private List<Signal> tick(Signal progress) {
        if (progress.time() >= swept + SWEEP_MILLIS) {
            swept = progress.time();
            resends.forgetOld(swept);
            din.forgetOld(swept);
            familiar.forgetOld(swept);
        }
        if (din.isLoud() && progress.time() < intervalStart + LOUD_INTERVAL_MILLIS) {
            return Stream.concat(notes.sendAll().stream(), Stream.of(progress)).toList();
        }
        intervalStart = progress.time();
        return flushBefore(progress);
    }

    private List<Signal> flush(boolean holdingOn) {
        List<Signal> signals = new ArrayList<>(notes.sendAll());
        signals.addAll(repeats.release(holdingOn));
        return signals;
    }

    private List<Signal> flushBefore(Signal last) {
        List<Signal> signals = flush(din.isLoud());
        signals.add(last);
        return signals;
    }
}

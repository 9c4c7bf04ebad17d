package dev.faultline.analyzer.engine;

import dev.faultline.analyzer.diagnosis.Derivation;
import dev.faultline.analyzer.diagnosis.Episode;
import dev.faultline.analyzer.diagnosis.Interval;
import dev.faultline.analyzer.diagnosis.Tuning;
import dev.faultline.analyzer.facts.FactStore;
import dev.faultline.analyzer.incremental.Scheduler;
import dev.faultline.analyzer.report.ErrorRanking;
import dev.faultline.analyzer.report.UnexplainedError;
import dev.faultline.analyzer.rules.RuleBook;
import dev.faultline.analyzer.signal.Fact;
import dev.faultline.analyzer.signal.Finding;
import dev.faultline.analyzer.state.Store;
import dev.faultline.schemas.incident.Acknowledgement;
import dev.faultline.schemas.incident.Closure;
import dev.faultline.schemas.incident.Incident;
import dev.faultline.schemas.status.ClusterStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** One cluster's facts, the diagnoses that follow from them, and the incidents that have been published. */
final class Cluster {
    private static final long SWEEP_MILLIS = Duration.ofMinutes(1).toMillis();

    /** A finding that is this close to the clock is evaluated as it comes. An older one waits for what followed it. */
    private static final long FRESH_MILLIS = 3_000;

    private static final long LEAST_GAP_MILLIS = 100;

    private final String name;
    private final Scheduler scheduler = new Scheduler();
    private final FactStore facts;
    private final Derivation derivation;
    private final Ledger ledger;
    private final HeartbeatMonitor heartbeats;
    private final Retention retention;
    private final Set<String> changedGroups = new TreeSet<>();
    private boolean hasFreshFinding;
    private long nextEvaluation;

    Cluster(String name, RuleBook book, Tuning tuning, Store store) {
        this.name = name;
        facts = new FactStore(name, store, scheduler);
        derivation = new Derivation(name, store, facts, book, tuning, changedGroups::add);
        retention = new Retention(facts, derivation, tuning);
        ledger = new Ledger(
                store.table("ledger/" + name, LedgerEntry.class),
                derivation,
                scheduler,
                new Reviser(name, derivation, facts, book, tuning, retention));
        heartbeats = new HeartbeatMonitor(facts);
    }

    /** {@code time} is the signal's, and {@code clock} the engine's. */
    void accept(Fact fact, long time, long clock) {
        long now = clock == 0 ? time : clock;
        if (fact instanceof Fact.Dismissal dismissal) {
            evaluate(now);
            dismiss(dismissal, time);
            evaluate(now);
        } else if (fact instanceof Fact.Acknowledged taken) {
            ledger.acknowledge(
                    taken.incident(), new Acknowledgement(taken.by(), Instant.ofEpochMilli(time), taken.note()));
        } else {
            facts.add(fact, time);
            hasFreshFinding |= fact instanceof Finding finding && Math.abs(time - finding.last()) < FRESH_MILLIS;
            if (fact instanceof Fact.Ended ended && facts.sources().hasEnded(ended.source())) {
                evaluate(now);
            } else if (hasFreshFinding && time >= nextEvaluation && time < clock + FRESH_MILLIS) {
                long runs = scheduler.runs();
                evaluate(clock);
                // A storm's evaluations are spaced out by the work that they take.
                nextEvaluation = time + Math.max(LEAST_GAP_MILLIS, scheduler.runs() - runs);
            }
        }
    }

    /** {@code awake} is when the engine's clock last resumed after a stop. */
    void tick(long before, long now, long awake) {
        scheduler.advanceTo(now);
        heartbeats.check(now, awake);
        evaluate(now);
        if (now / SWEEP_MILLIS > before / SWEEP_MILLIS) {
            retention.sweep();
            evaluate(now);
            ledger.forgetSuperseded();
        }
    }

    /** The revisions that have been made since the last call. Only now are they recorded. */
    List<Incident> publish() {
        return ledger.commit();
    }

    List<UnexplainedError> unexplained() {
        return ErrorRanking.unexplained(derivation, facts);
    }

    ClusterStatus status(long now) {
        return heartbeats.status(name, now);
    }

    void diagnoseSoFar(String source, long time) {
        facts.add(new Fact.Ended(source, 0, 1), time);
        derivation.update();
    }

    Stream<String> namesInTrouble() {
        return derivation
                .episodes()
                .filter(this::couldBeReported)
                .flatMap(episode -> episode.intervals().stream())
                .flatMap(interval -> Stream.concat(
                        interval.finding().sandboxes().stream(),
                        Stream.of(interval.place().pod(), interval.place().podUid())
                                .filter(Objects::nonNull)));
    }

    /** More of a pod's progress can only end a symptom sooner, or say whose it is. */
    private boolean couldBeReported(Episode episode) {
        return episode.opening().finding().variant() == null
                && (episode.condition().isCause()
                        || episode.closure() == null
                        || episode.opening().place().pod() == null
                        || derivation.diagnosisBehind(episode).isPresent());
    }

    Derivation derivation() {
        return derivation;
    }

    Scheduler scheduler() {
        return scheduler;
    }

    void evaluate(long now) {
        scheduler.advanceTo(now);
        hasFreshFinding = false;
        derivation.update();
        List<String> groups = List.copyOf(changedGroups);
        changedGroups.clear();
        ledger.reconcile(groups);
    }

    /** What a wrong diagnosis explained is not closed with it, and may become an incident of its own. */
    private void dismiss(Fact.Dismissal dismissal, long time) {
        Closure closure = new Closure(
                Closure.Reason.MANUAL, Instant.ofEpochMilli(time), dismissal.note(), dismissal.by(), dismissal.wrong());
        ledger.close(dismissal.incident(), closure).stream()
                .flatMap(diagnosis -> Stream.concat(
                        diagnosis.members().stream(),
                        dismissal.wrong() ? Stream.empty() : diagnosis.explained().stream()))
                .flatMap(episode -> episode.intervals().stream())
                .filter(Interval::isOpen)
                .forEach(interval -> facts.findings().dismiss(interval.key(), closure, time));
    }
}

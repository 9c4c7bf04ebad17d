package dev.faultline.analyzer.engine;

import dev.faultline.analyzer.rules.Condition;
import dev.faultline.analyzer.rules.RuleBook;
import dev.faultline.analyzer.signal.Fact;
import dev.faultline.analyzer.signal.Finding;
import dev.faultline.analyzer.signal.Notes;
import dev.faultline.analyzer.state.Store;
import dev.faultline.analyzer.state.Table;
import dev.faultline.schemas.incident.Closure;
import dev.faultline.schemas.incident.Incident;
import dev.faultline.schemas.observation.Place;
import dev.faultline.schemas.status.ClusterStatus;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** One cluster's incidents. They are derived afresh from its knowledge each time, which is why order does not matter. */
final class Cluster {
    private final String name;
    private final RuleBook book;
    private final Tuning tuning;
    private final Knowledge knowledge;
    private final Ledger ledger;
    private final Pace pace = new Pace();

    Cluster(String name, RuleBook book, Tuning tuning, Store store) {
        this.name = name;
        this.book = book;
        this.tuning = tuning;
        knowledge = new Knowledge(name, store, book);
        ledger = new Ledger(
                name,
                draft -> new Report(draft, book, new Surroundings(knowledge)).incident(name),
                this::couldBeSymptom,
                tuning,
                store);
    }

    List<Incident> add(Fact.Cumulative fact, long time, long clock) {
        if (fact instanceof Finding finding && isConclusiveNews(finding)) {
            pace.noteConclusive(finding.last(), time);
        }
        knowledge.add(fact, time);
        return hurry(time, clock);
    }

    List<Incident> add(Notes notes, long time, long clock) {
        knowledge.add(notes, time);
        return hurry(time, clock);
    }

    /** Diagnoses ahead of the clock's next step, if conclusive evidence is waiting. */
    List<Incident> hurry(long time, long clock) {
        return pace.shouldHurry(time, clock, knowledge.size())
                ? ledger.announce(diagnose(clock), clock, Math.max(clock, time))
                : List.of();
    }

    Stream<String> namesInTrouble() {
        List<Table.Row<Finding>> findings = knowledge.recognised();
        Locator locator = new Locator(knowledge, findings);
        return findings.stream().flatMap(row -> {
            Place place = locator.placeOf(row);
            return Stream.concat(
                    row.value().sandboxes().stream(),
                    Stream.of(place.pod(), place.podUid()).filter(Objects::nonNull));
        });
    }

    /** Whether the source's files are now complete. */
    boolean end(Fact.Ended ended, long time) {
        return knowledge.end(ended, time);
    }

    void dismiss(Fact.Dismissal dismissal, long time, long now) {
        Closure closure = new Closure(Closure.Reason.MANUAL, Instant.ofEpochMilli(time), dismissal.note());
        ledger.draftOf(dismissal.incident(), diagnose(now)).stream()
                .flatMap(draft -> Stream.concat(draft.runs().stream(), draft.explainedRuns().stream()))
                .filter(Run::isOpen)
                .forEach(run -> knowledge.dismiss(run.key(), closure, time));
    }

    List<String> looseEnds(long now) {
        Diagnosis diagnosis = diagnose(now);
        return diagnosis.troubles().stream()
                .filter(trouble -> !trouble.condition().isCause()
                        && trouble.isMature()
                        && trouble.closure() == null
                        && !diagnosis.roots().containsKey(trouble))
                .map(trouble -> trouble.condition().title()
                        + Optional.ofNullable(trouble.opening().place().pod())
                                .or(() -> Optional.ofNullable(trouble.node()))
                                .map(name -> " (" + name + ")")
                                .orElse(""))
                .distinct()
                .toList();
    }

    ClusterStatus status(long now) {
        return new Silence(knowledge).status(name, now);
    }

    /** {@code awake} is when the engine's clock last resumed after a stop. */
    List<Incident> tick(long before, long now, long awake) {
        if (!Pace.isDue(before, now, knowledge.size())) {
            return List.of();
        }
        new Silence(knowledge).notice(now, awake);
        Diagnosis diagnosis = diagnose(now);
        List<Incident> revisions = ledger.reconcile(diagnosis, now);
        if (Pace.isSweepDue(before, now)) {
            new Retirement(knowledge, tuning, now).sweep(diagnosis);
        }
        return revisions;
    }

    List<Incident> evaluate(long now) {
        return ledger.reconcile(diagnose(now), now);
    }

    private boolean isConclusiveNews(Finding finding) {
        if (finding.channel().recorded() || !book.isConclusive(finding.rule())) {
            return false;
        }
        if (Pace.isCostly(knowledge.size()) && ledger.hasOpen(finding.condition())) {
            return false;
        }
        Finding known = knowledge.finding(finding.key());
        return known == null || finding.last() - known.last() > tuning.settle().toMillis();
    }

    /** A conclusive cause waits only for a deeper one that could be proven as quickly. */
    private boolean couldBeSymptom(Draft draft) {
        boolean conclusive = book.isConclusive(draft.opening().finding().rule());
        return draft.cause().explainedBy().stream()
                .flatMap(explanation -> explanation.causes().stream())
                .anyMatch(deeper -> !conclusive
                        || book.rulesProving(deeper).stream().anyMatch(rule -> book.isConclusive(rule.id())));
    }

    private Diagnosis diagnose(long now) {
        List<Run> all = Echoes.close(Runs.of(knowledge, book, now));
        pace.noteDiagnosis();
        knowledge.crowds().recount(all);
        List<Run> runs = Rivalry.narrow(all);
        List<String> providers = all.stream()
                .filter(run -> Rivalry.isProvider(run) && run.isOpen() && !run.isRecorded())
                .map(Run::key)
                .toList();
        List<Trouble> troubles = new Troubles(knowledge, tuning, now).of(runs);
        Map<Trouble, Trouble> roots = new Explainer(troubles, now).roots();
        List<Run> changes = runs.stream()
                .filter(run -> run.condition().kind() == Condition.Kind.CHANGE)
                .toList();
        return new Diagnosis(new Grouping(tuning).drafts(troubles, roots, changes), troubles, roots, runs, providers);
    }
}

package dev.faultline.analyzer.engine;

import dev.faultline.analyzer.rules.Condition;
import dev.faultline.analyzer.rules.Effect;
import dev.faultline.analyzer.rules.Proof;
import dev.faultline.analyzer.rules.Rule;
import dev.faultline.analyzer.rules.RuleBook;
import dev.faultline.analyzer.signal.Finding;
import dev.faultline.analyzer.signal.Span;
import dev.faultline.analyzer.state.Table;
import dev.faultline.schemas.incident.Closure;
import dev.faultline.schemas.observation.Place;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Cuts findings into runs, wherever something cleared them. */
final class Runs {
    private static final long LISTENING_MILLIS = Duration.ofMinutes(2).toMillis();

    private Runs() {}

    /** Findings of a condition that the rules no longer have are left out. */
    static List<Run> of(Knowledge knowledge, RuleBook book, long now) {
        List<Table.Row<Finding>> findings = knowledge.visibleFindings(now);
        Locator locator = new Locator(knowledge, findings);
        List<Run> runs = new ArrayList<>();
        for (Table.Row<Finding> row : findings) {
            Proof proof = book.rule(row.value().rule()).map(Rule::effect).orElse(null) instanceof Effect.Proves proves
                    ? proves.proof()
                    : Proof.ONE_LINE;
            book.condition(row.value().condition())
                    .ifPresent(condition -> cut(row, condition, proof, locator.placeOf(row), knowledge, runs));
        }
        runs.sort(Run.ORDER);
        return runs;
    }

    private static void cut(
            Table.Row<Finding> row,
            Condition condition,
            Proof proof,
            Place place,
            Knowledge knowledge,
            List<Run> runs) {
        Finding finding = row.value();
        Clearing clearing = new Clearing(finding, condition, place, knowledge);
        List<Span> spans = finding.spans();
        int start = 0;
        long count = 0;
        long countedEarlier = 0;
        for (int i = 0; i < spans.size(); i++) {
            Span span = spans.get(i);
            count = finding.nature() == Finding.Nature.LINE
                    ? count + span.count()
                    : Math.max(1, span.count() - countedEarlier);
            boolean isLast = i + 1 == spans.size();
            Closure closure = clearing.between(
                    span.last(), isLast ? Long.MAX_VALUE : spans.get(i + 1).first());
            if (!isLast
                    && closure != null
                    && finding.nature() == Finding.Nature.EVENT
                    && finding.channel().recorded()) {
                // A file tells only when a repeated event began and ended, which is too little to make two stretches
                // of.
                start = i + 1;
            } else if (isLast || closure != null || condition.kind() == Condition.Kind.CHANGE) {
                Span example = spans.get(start);
                Closure dismissal = finding.dismissal();
                if (closure == null
                        && finding.nature() == Finding.Nature.STATE
                        && dismissal != null
                        && dismissal.time().toEpochMilli() >= example.first()) {
                    // Seeing the same state again is no new evidence.
                    closure = dismissal;
                }
                boolean onsetKnown = !finding.channel().recorded()
                        || (!finding.undated()
                                && knowledge
                                        .heardOn(finding.channel())
                                        .covers(example.first() - LISTENING_MILLIS, example.first()));
                runs.add(new Run(
                        row.key(),
                        finding,
                        condition,
                        proof,
                        place,
                        example.first(),
                        span.last(),
                        count,
                        example,
                        closure,
                        onsetKnown,
                        row.touched()));
                start = i + 1;
                count = 0;
                countedEarlier = span.count();
            }
        }
    }
}

package dev.faultline.analyzer.rules;

import static java.util.Objects.requireNonNull;

import dev.faultline.schemas.Texts;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;

/** A checked set of rules and of the conditions that they prove. It is safe to share between threads. */
public final class RuleBook {
    private static final int LONGEST_DETAIL = 300;

    private final SortedMap<String, Condition> conditions;
    private final List<Rule> rules;
    private final Map<String, Rule> rulesById = new HashMap<>();
    private final List<Lookup> lookups;
    private final LiteralIndex index;
    private final BitSet withoutLiterals = new BitSet();

    public record Match(Rule rule, Map<String, String> details) {}

    RuleBook(SortedMap<String, Condition> conditions, List<Rule> rules, List<Lookup> lookups) {
        this.conditions = conditions;
        this.rules = List.copyOf(rules);
        this.lookups = List.copyOf(lookups);
        index = new LiteralIndex(
                rules.stream().map(rule -> rule.selector().literals()).toList());
        for (int i = 0; i < rules.size(); i++) {
            rulesById.put(rules.get(i).id(), rules.get(i));
            withoutLiterals.set(i, rules.get(i).selector().literals().isEmpty());
        }
    }

    public Collection<Condition> conditions() {
        return Collections.unmodifiableCollection(conditions.values());
    }

    public Optional<Condition> condition(String id) {
        return Optional.ofNullable(conditions.get(id));
    }

    public List<Rule> rules() {
        return rules;
    }

    public Optional<Rule> rule(String id) {
        return Optional.ofNullable(rulesById.get(id));
    }

    public List<Rule> rulesProving(String condition) {
        return rules.stream()
                .filter(rule -> rule.effect() instanceof Effect.Proves proves
                        && proves.condition().equals(condition))
                .toList();
    }

    public List<Lookup> lookups() {
        return lookups;
    }

    /** The rules that match, without those that a rule of higher priority overrules. */
    public List<Match> match(Statement statement) {
        BitSet candidates = index.search(statement.text());
        candidates.or(withoutLiterals);
        List<Match> matches = new ArrayList<>();
        for (int i = candidates.nextSetBit(0); i >= 0; i = candidates.nextSetBit(i + 1)) {
            Rule rule = rules.get(i);
            rule.selector().select(statement).ifPresent(details -> matches.add(new Match(rule, details)));
        }
        if (matches.size() > 1) {
            dropOverruled(matches);
        }
        matches.forEach(match -> completeDetails(match, statement));
        return matches;
    }

    private void dropOverruled(List<Match> matches) {
        int highest = Integer.MIN_VALUE;
        int ignoredUpTo = Integer.MIN_VALUE;
        for (Match match : matches) {
            Rule rule = match.rule();
            if (rule.effect() instanceof Effect.Ignores) {
                ignoredUpTo = Math.max(ignoredUpTo, rule.priority());
            } else if (proves(rule, Condition.Kind.CAUSE)) {
                highest = Math.max(highest, rule.priority());
            }
        }
        int leastCause = highest;
        int ignored = ignoredUpTo;
        matches.removeIf(match -> {
            Rule rule = match.rule();
            boolean cause = proves(rule, Condition.Kind.CAUSE);
            boolean fault = cause || proves(rule, Condition.Kind.SYMPTOM);
            return (cause && rule.priority() < leastCause) || (fault && rule.priority() <= ignored);
        });
        if (matches.stream().anyMatch(match -> proves(match.rule(), Condition.Kind.SYMPTOM))) {
            matches.removeIf(match -> match.rule().selector().check() == Check.UNRECOGNISED_ERROR);
        }
    }

    private boolean proves(Rule rule, Condition.Kind kind) {
        return rule.effect() instanceof Effect.Proves proves
                && requireNonNull(conditions.get(proves.condition())).kind() == kind;
    }

    private void completeDetails(Match match, Statement statement) {
        Map<String, String> details = match.details();
        match.rule().selector().extract().forEach(pattern -> pattern.capture(statement.text(), details));
        match.rule().fixedDetails().forEach(details::putIfAbsent);
        details.replaceAll((name, value) -> Texts.shorten(value, LONGEST_DETAIL));
        if (match.rule().effect() instanceof Effect.Proves) {
            String words = (statement.names() + " " + statement.text()).toLowerCase(Locale.ROOT);
            for (Lookup lookup : lookups) {
                lookup.find(words).ifPresent(value -> details.putIfAbsent(lookup.id(), value));
            }
        }
    }
}

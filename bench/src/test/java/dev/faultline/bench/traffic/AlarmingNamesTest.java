package dev.faultline.bench.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.faultline.analyzer.classify.Statements;
import dev.faultline.analyzer.rules.Effect;
import dev.faultline.analyzer.rules.Rule;
import dev.faultline.analyzer.rules.RuleBook;
import dev.faultline.analyzer.rules.RuleLoader;
import dev.faultline.schemas.Json;
import dev.faultline.schemas.Resources;
import dev.faultline.schemas.observation.Observation;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** A namespace may be called anything, such as "unauthorized-users". */
class AlarmingNamesTest {
    private final RuleBook book = RuleLoader.builtIn();
    private final List<String> recording = new String(
                    Resources.under(RecordedTraffic.class, "recordings").get("lifecycle.jsonl"), UTF_8)
            .lines()
            .filter(line -> line.contains("lifecycle") && !line.contains("\"kind\":\"state\""))
            .toList();

    @Test
    void aRulesWordInAHealthyNamespacesNameProvesNothing() {
        Set<String> usual = proven("lifecycle");
        Set<String> words = book.rules().stream()
                .flatMap(rule -> rule.selector().literals().stream())
                .filter(literal -> literal.matches("[A-Za-z][a-z0-9]{2,}"))
                .map(literal -> literal.toLowerCase(Locale.ROOT))
                .collect(toSet());

        Set<String> misled = new TreeSet<>();
        for (String word : words) {
            proven(word + "-" + word).stream()
                    .filter(rule -> !usual.contains(rule))
                    .forEach(rule -> misled.add(rule + " by " + word));
        }

        assertThat(words).hasSizeGreaterThan(30);
        assertThat(misled).isEmpty();
    }

    private Set<String> proven(String namespace) {
        return recording.stream()
                .map(line -> Json.read(line.replace("lifecycle", namespace).getBytes(UTF_8), Observation.class))
                .flatMap(observation -> Statements.of(observation).stream())
                .flatMap(statement -> book.match(statement).stream())
                .map(RuleBook.Match::rule)
                .filter(rule -> rule.effect() instanceof Effect.Proves && !rule.isByTemplate())
                .map(Rule::id)
                .collect(toSet());
    }
}

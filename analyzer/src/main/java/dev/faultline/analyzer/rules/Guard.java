package dev.faultline.analyzer.rules;

import static java.util.Objects.requireNonNullElse;

import dev.faultline.analyzer.patterns.Regex;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A {@code when} clause: every named value must fit its pattern. An unknown value is empty. */
public record Guard(Map<String, Regex> tests) {
    public boolean admits(Function<String, @Nullable String> values) {
        return tests.entrySet().stream()
                .allMatch(test ->
                        test.getValue().foundInRemembering(requireNonNullElse(values.apply(test.getKey()), "")));
    }
}

package dev.faultline.analyzer.rules;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The part of a rule that decides whether a statement matches, once one of its literals has been seen. */
public record Selector(
        Set<Statement.Kind> from,
        List<String> literals,
        List<Regex> match,
        List<Regex> unless,
        List<Regex> extract,
        List<Speaker> speakers,
        List<Speaker> unlessSpeakers,
        @Nullable Check check) {
    /** The details that the statement gives, or nothing if it does not match. */
    Optional<Map<String, String>> select(Statement statement) {
        Map<String, String> details = new TreeMap<>();
        String text = statement.text();
        boolean matches = from.contains(statement.kind())
                && match.stream().allMatch(pattern -> pattern.capture(text, details))
                && (check == null || check.test(statement, details))
                && unless.stream().noneMatch(pattern -> pattern.foundIn(text))
                && (speakers.isEmpty() || speakers.stream().anyMatch(speaker -> speaker.speaks(statement)))
                && unlessSpeakers.stream().noneMatch(speaker -> speaker.speaks(statement));
        return matches ? Optional.of(details) : Optional.empty();
    }
}

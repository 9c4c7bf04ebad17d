package dev.faultline.analyzer.rules;

import java.util.List;

/** A program, known by its name or by its way of talking. */
public record Speaker(String id, List<Regex> names, List<Regex> says) {
    boolean speaks(Statement statement) {
        return names.stream().anyMatch(pattern -> pattern.foundInRemembering(statement.names()))
                || says.stream().anyMatch(pattern -> pattern.foundIn(statement.text()));
    }
}

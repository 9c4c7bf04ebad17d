package dev.faultline.cli.history;

import dev.faultline.history.query.Arguments;
import dev.faultline.history.query.Filter;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;

/** The filters, under the names that the API gives them. */
final class FilterOptions {
    private static final List<List<String>> OPTIONS = List.of(
            List.of("since", "TIME", "Started at or after this: an age such as 7d, a date or a time (UTC)."),
            List.of("until", "TIME", "Started before this."),
            List.of("cluster", "NAME,…", "In one of these clusters."),
            List.of("cause", "ID,…", "With one of these causes; * is a wildcard."),
            List.of("severity", "LEVEL,…", "critical, warning or info."),
            List.of("status", "STATUS,…", "open, resolved or superseded. Only watch shows the last unasked."),
            List.of("node", "NAME", "Affecting this node."),
            List.of("namespace", "NAME", "Affecting this namespace."),
            List.of("trigger", "ID", "After this kind of change."),
            List.of("text", "TEXT", "With this in the evidence, in any case."));

    private FilterOptions() {}

    static void addTo(CommandLine.Model.CommandSpec command) {
        OPTIONS.forEach(option -> command.addOption(CommandLine.Model.OptionSpec.builder("--" + option.get(0))
                .paramLabel(option.get(1))
                .description(option.get(2))
                .type(List.class)
                .auxiliaryTypes(String.class)
                .build()));
    }

    static Filter read(CommandLine.Model.CommandSpec command) {
        CommandLine.ParseResult parsed = command.commandLine().getParseResult();
        Map<String, List<String>> given = new HashMap<>();
        Filter.NAMES.forEach(name -> given.put(name, parsed.matchedOptionValue(name, List.<String>of())));
        return Filter.parse(new Arguments(given), Instant.now());
    }
}

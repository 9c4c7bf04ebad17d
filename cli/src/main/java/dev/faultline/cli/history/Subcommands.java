package dev.faultline.cli.history;

import dev.faultline.cli.Console;
import dev.faultline.schemas.Durations;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine;

/** The commands under {@code incidents}. */
public final class Subcommands {
    private Subcommands() {}

    public static void addTo(CommandLine parent, Console console) {
        for (HistoryCommand each : List.of(
                new ListCommand(console),
                new ShowCommand(console),
                new StatsCommand(console),
                new ExportCommand(console),
                new WatchCommand(console),
                new ResolveCommand(console))) {
            CommandLine command = new CommandLine(each)
                    .setOut(console.out())
                    .setErr(console.err())
                    .setExpandAtFiles(false)
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .registerConverter(
                            Duration.class,
                            text -> Durations.parse(text)
                                    .orElseThrow(() -> new CommandLine.TypeConversionException(
                                            "'" + text + "' is not a duration such as 30s")));
            if (command.getCommandSpec().positionalParameters().isEmpty()) {
                FilterOptions.addTo(command.getCommandSpec());
            }
            parent.addSubcommand(command);
        }
    }
}

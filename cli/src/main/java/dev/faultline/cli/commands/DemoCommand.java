package dev.faultline.cli.commands;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.faultline.analyzer.engine.Tuning;
import dev.faultline.analyzer.rules.RuleLoader;
import dev.faultline.cli.Console;
import dev.faultline.cli.output.Output;
import dev.faultline.cli.output.Plural;
import dev.faultline.cli.service.Lifetime;
import dev.faultline.cli.service.Pipeline;
import dev.faultline.collector.files.FileCollector;
import dev.faultline.collector.files.Input;
import dev.faultline.collector.files.Summary;
import dev.faultline.schemas.Resources;
import dev.faultline.schemas.incident.Incident;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.SortedMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "demo", description = "Replays five faults through an embedded Kafka, and prints their incidents.")
public final class DemoCommand implements Runnable {
    private static final String STORIES = "stories.txt";

    private final Console console;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORMAT",
            description = "text (the default), json or markdown.")
    private Output output = Output.TEXT;

    public DemoCommand(Console console) {
        this.console = console;
    }

    @Override
    public void run() {
        SortedMap<String, byte[]> examples = Resources.under(DemoCommand.class, "examples");
        List<String> stories =
                new String(requireNonNull(examples.get(STORIES)), UTF_8).lines().toList();
        console.note("Starting an embedded Kafka broker and the analyzer…");
        try (Lifetime lifetime = new Lifetime()) {
            Pipeline pipeline =
                    Pipeline.throwaway(lifetime, null, null, 2, RuleLoader::builtIn, Tuning.DEFAULT, console);
            for (int i = 0; i < stories.size(); i++) {
                String[] story = stories.get(i).split(": ", 2);
                List<Input> inputs = examples.entrySet().stream()
                        .filter(file -> file.getKey().startsWith(story[0] + "/"))
                        .map(file -> Input.of("examples/" + file.getKey(), file.getValue()))
                        .toList();
                FileCollector collector = new FileCollector(inputs, story[0], Instant.now(), ZoneOffset.UTC);
                Summary summary = collector.collect(pipeline.publisher(), bytes -> {});
                pipeline.publisher().finish(collector::end);
                List<Incident> incidents = pipeline.drain();
                console.note("── Story " + (i + 1) + " of " + stories.size() + ", " + Plural.of(summary.lines(), "line")
                        + ": " + story[1]);
                console.note("");
                Output.sorted(incidents).forEach(incident -> output.print(incident, console));
            }
            console.note("Each incident was read back from the topic "
                    + pipeline.topics().incidents() + ".");
            console.note("Now try your own files: ./faultline analyze PATH");
        }
    }
}

package dev.faultline.bench.files;

import dev.faultline.analyzer.rules.RuleLoader;
import dev.faultline.bench.Benchmark;
import dev.faultline.bench.Figure;
import dev.faultline.bench.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** {@code analyze} on journals of three sizes, beside ripgrep and SEC looking for the rules' literals. */
public final class AnalyzeBenchmark implements Benchmark {
    private static final long MEGABYTE = 1_000_000;
    private static final int HEAP_MEGABYTES = 256;

    @Override
    public List<Figure> measure(Workspace workspace) throws Exception {
        List<String> literals = RuleLoader.builtIn().rules().stream()
                .flatMap(rule -> rule.selector().literals().stream())
                .distinct()
                .toList();
        Path patterns = Files.write(workspace.path("literals"), literals);
        workspace.run("build", workspace.faultline("--version"));
        List<Figure> figures = new ArrayList<>();

        int megabytes = workspace.size(1_000, 20);
        JournalFile journal = JournalFile.write(workspace.path("journal"), megabytes * MEGABYTE, workspace.seed());
        Timer timer = new Timer(workspace, workspace.size(5, 1));
        double[] seconds = timer.medians(
                analyze(workspace, journal),
                new ProcessBuilder(
                        "rg",
                        "-c",
                        "-F",
                        "-f",
                        patterns.toString(),
                        journal.path().toString()));
        figures.add(Figure.check(
                megabytes + " MB: finds the injected faults and no other",
                Figure.of(seconds[0], "s"),
                journal.isExplainedBy(timer.outputOf(0))));
        figures.add(Figure.note("rg with " + literals.size() + " literals", Figure.of(seconds[1], "s")));
        figures.add(Figure.note(
                "lines in which rg finds one, and reads no further",
                Figure.of(100.0 * Long.parseLong(timer.outputOf(1).strip()) / journal.lines(), "%")));
        figures.add(Figure.target(
                "time against rg's, at most 2",
                Figure.of(seconds[0] / seconds[1], "times"),
                seconds[0] <= 2 * seconds[1]));

        double rate = journal.lines() / seconds[0];
        double secRate = secRate(workspace, literals, journal);
        figures.add(Figure.note("analyze's rate", Figure.of(rate, "lines/s")));
        figures.add(Figure.note("SEC's rate", Figure.of(secRate, "lines/s")));
        figures.add(Figure.target(
                "rate against SEC's, at least 100", Figure.of(rate / secRate, "times"), rate >= 100 * secRate));

        for (int other : workspace.isQuick() ? List.<Integer>of() : List.of(100, 10_000)) {
            journal = JournalFile.write(journal.path(), other * MEGABYTE, workspace.seed());
            // The first read of a new file is slower, so every size takes a median.
            double taken = new Timer(workspace, 3).medians(analyze(workspace, journal))[0];
            figures.add(Figure.check(
                    other + " MB: finds the injected faults in " + HEAP_MEGABYTES + " MB of heap",
                    Figure.of(taken, "s"),
                    journal.isExplainedBy(timer.outputOf(0))));
            if (other > megabytes) {
                double growth = taken / seconds[0];
                figures.add(Figure.target(
                        "time for ten times the size, at most 11", Figure.of(growth, "times"), growth <= 11));
            }
        }
        return figures;
    }

    private static ProcessBuilder analyze(Workspace workspace, JournalFile journal) {
        ProcessBuilder command = workspace.faultline(
                "analyze", "--output", "json", journal.path().toString());
        command.environment().put("FAULTLINE_JAVA_OPTS", "-Xmx" + HEAP_MEGABYTES + "m");
        return command;
    }

    /** SEC would take an hour over the whole journal, so it reads the start, and its own start-up is taken off. */
    private static double secRate(Workspace workspace, List<String> literals, JournalFile journal)
            throws IOException, InterruptedException {
        Path rules = Files.write(
                workspace.path("sec.conf"),
                literals.stream()
                        .map(literal -> "type=Single\nptype=SubStr\npattern="
                                + literal.replace("\\", "\\\\").replace(" ", "\\s") + "\\0\ndesc=found\naction=none\n")
                        .toList());
        int count = workspace.size(20_000, 1_000);
        Path start = workspace.path("start");
        try (Stream<String> lines = Files.lines(journal.path())) {
            Files.write(start, lines.limit(count).toList());
        }
        Function<Path, ProcessBuilder> sec = input -> new ProcessBuilder(
                "sec", "--conf=" + rules, "--input=" + input, "--notail", "--fromstart", "--debug=3");
        double[] seconds = new Timer(workspace, 1)
                .medians(sec.apply(start), sec.apply(Files.writeString(workspace.path("empty"), "")));
        return count / (seconds[0] - seconds[1]);
    }
}

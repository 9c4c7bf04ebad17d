package dev.faultline.bench.files;

import dev.faultline.analyzer.rules.RuleLoader;
import dev.faultline.bench.Benchmark;
import dev.faultline.bench.Figure;
import dev.faultline.bench.Workspace;
import dev.faultline.bench.traffic.Line;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** {@code analyze} on a long journal as text, as JSON and gzipped, beside ripgrep reading all of the same file. */
public final class AnalyzeBenchmark implements Benchmark {
    private static final long MEGABYTE = 1_000_000;
    private static final int LITERALS = 150;

    @Override
    public List<Figure> measure(Workspace workspace) throws Exception {
        workspace.run("build", workspace.faultline("--version"));
        long bytes = workspace.size(1_000, 5) * MEGABYTE;
        List<Figure> figures = new ArrayList<>();

        JournalFile text = JournalFile.write(workspace.path("journal"), bytes, workspace.seed(), Line::text);
        Files.write(workspace.path("literals"), absentLiterals(workspace));
        figures.addAll(compare(workspace, "text", text, "journal", "rg -c -F -f literals journal", 2));

        workspace.run("gzip", new ProcessBuilder("gzip", "journal"));
        figures.addAll(
                compare(workspace, "gzipped", text, "journal.gz", "zcat journal.gz | rg -c -F -f literals", 1.5));

        JournalFile json = JournalFile.write(workspace.path("journal"), bytes, workspace.seed(), Line::json);
        figures.addAll(compare(workspace, "JSON", json, "journal", "rg -c -F -f literals journal", 4));
        return figures;
    }

    private static List<Figure> compare(
            Workspace workspace, String format, JournalFile journal, String file, String search, double most)
            throws IOException, InterruptedException {
        Timer timer = new Timer(workspace, workspace.size(3, 1));
        // ripgrep exits 1 when it finds nothing.
        double[] seconds = timer.medians(
                workspace.faultline("analyze", "--output", "json", file),
                new ProcessBuilder("sh", "-c", search + "; [ $? = 1 ]"));
        double ratio = seconds[0] / seconds[1];
        return List.of(
                Figure.check(
                        format + ": finds the injected faults and no other",
                        Figure.of(seconds[0], "s") + ", " + Figure.of(journal.lines() / seconds[0], "lines/s"),
                        journal.isExplainedBy(timer.outputOf(0))),
                Figure.target(
                        format + ": time against ripgrep's, at most " + most,
                        Figure.of(ratio, "times") + " of " + Figure.of(seconds[1], "s"),
                        ratio <= most));
    }

    /** ripgrep stops reading a line at its first literal, so it is given some of the rules' that the journal lacks. */
    private static List<String> absentLiterals(Workspace workspace) throws IOException, InterruptedException {
        String ends =
                workspace.run("ends", new ProcessBuilder("sh", "-c", "head -n 2000 journal; tail -n 2000 journal"));
        List<String> absent = new ArrayList<>(RuleLoader.builtIn().rules().stream()
                .flatMap(rule -> rule.selector().literals().stream())
                .filter(literal -> literal.length() > 8
                        && !ends.contains(literal)
                        && !ends.contains(literal.replace("\"", "\\\"")))
                .distinct()
                .toList());
        Collections.shuffle(absent, new Random(workspace.seed()));
        return absent.subList(0, LITERALS);
    }
}

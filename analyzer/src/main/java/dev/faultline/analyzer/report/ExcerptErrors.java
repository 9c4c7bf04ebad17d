package dev.faultline.analyzer.report;

import static java.util.Objects.requireNonNullElse;

import dev.faultline.analyzer.classify.Statements;
import dev.faultline.analyzer.rules.MessageTemplate;
import dev.faultline.analyzer.rules.RuleBook;
import dev.faultline.analyzer.rules.Statement;
import dev.faultline.schemas.Texts;
import dev.faultline.schemas.incident.Evidence;
import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.Level;
import dev.faultline.schemas.observation.ObjectState;
import dev.faultline.schemas.observation.Observation;
import dev.faultline.schemas.observation.Origin;
import dev.faultline.schemas.observation.Place;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * The lines of a short input that speak of a failure, at any level, and that no rule knows. Someone picked an excerpt
 * because it shows trouble, so these are worth reading when no incident was found. In a whole log they would be noise.
 */
public final class ExcerptErrors implements Consumer<Observation> {
    /** One object can take many lines. */
    public static final int MOST_LINES = 1_000;

    private static final int MOST_OBSERVATIONS = 200;
    private static final int LONGEST_TEXT = 1_000;
    private static final Pattern FAILURE = Pattern.compile(
            "(?i:\\b(?:fail(?:ed|s|ing|ure)|unable to|cannot|can't|could not|couldn't|denied|forbidden|unauthorized|refused"
                    + "|timed out|i/o timeout|no such|no route|not (?:found|ready|responding|available|running)|does not exist|in use|invalid"
                    + "|un(?:available|reachable|healthy)|exceeded|too many|servfail|nxdomain|exception)\\b"
                    + "|\\b(?:exiting|stuck|waiting (?:for|on)|no (?:running|ready|healthy|active))\\b|[\")] (?:40[134]|50[0234]) "
                    + "|\\berror: \\w|\\bunknown>? ?/ ?\\d)|\\bFailed[A-Z]|[a-z](?:Failed|Forbidden|CannotRun)\\b"
                    + "|^\\w+ ready=0/[1-9]|\\bExited \\([1-9]|\\bOOMKilled");
    private static final Pattern NONE_FAILED = Pattern.compile(
            "(?i)\\b(?:0|no) failed|\\bfailed\"?[:=] ?(?:0|false)\\b|:No(?:Execute|Schedule)\\b|caches? to sync");

    private final List<Observation> observations = new ArrayList<>();
    private final List<Observation> statusLines = new ArrayList<>();
    private boolean whole;

    @Override
    public void accept(Observation observation) {
        whole |= observations.size() == MOST_OBSERVATIONS || observation.body() instanceof Body.Heartbeat;
        if (!whole) {
            observations.add(observation);
        }
    }

    public void acceptStatusLine(Observation line) {
        statusLines.add(line);
    }

    public boolean isExcerpt() {
        return !whole;
    }

    /**
     * Fills up the engine's errors with the excerpt's own, in the order of the input. Where the engine has restated a
     * table's row, the row itself takes its place.
     */
    public List<UnexplainedError> addTo(List<UnexplainedError> ranked, RuleBook book) {
        if (whole) {
            return ranked;
        }
        Map<String, UnexplainedError> byLine = new LinkedHashMap<>();
        ranked.forEach(error -> byLine.putIfAbsent(lineOf(error), error));
        Set<String> seen = new HashSet<>();
        ranked.forEach(error -> seen.add(MessageTemplate.of(error.example().text())));
        for (Observation observation : observations) {
            for (Statement statement : Statements.of(observation)) {
                if (speaksOfFailure(statement)
                        && book.match(statement).isEmpty()
                        && seen.add(MessageTemplate.of(statement.text()))) {
                    UnexplainedError error = errorOf(observation, statement);
                    byLine.putIfAbsent(lineOf(error), error);
                }
            }
        }
        for (Observation line : statusLines) {
            UnexplainedError error = errorOf(line, Statements.of(line).get(0));
            if (seen.add(error.example().text())) {
                byLine.put(lineOf(error), error);
            }
        }
        return List.copyOf(byLine.values());
    }

    private static String lineOf(UnexplainedError error) {
        Evidence example = error.example();
        return example.file() == null ? example.text() : example.file() + ":" + example.line();
    }

    private static boolean speaksOfFailure(Statement statement) {
        return statement.kind() != Statement.Kind.CHANGE
                && FAILURE.matcher(statement.text()).find()
                && !NONE_FAILED.matcher(statement.text()).find();
    }

    private static UnexplainedError errorOf(Observation observation, Statement statement) {
        Place place = statement.place();
        Origin origin = observation.origin();
        String name =
                observation.body() instanceof ObjectState state && !state.name().isEmpty() ? state.name() + ": " : "";
        Evidence example = new Evidence(
                Instant.ofEpochMilli(observation.timing().happened(0)),
                observation.timing().undated(),
                Texts.shorten(name + statement.text(), LONGEST_TEXT),
                "",
                1,
                place.node(),
                place.namespace(),
                place.pod(),
                observation.source(),
                origin == null ? null : origin.file(),
                origin == null ? null : Long.valueOf(origin.line()));
        String program = observation.body() instanceof Body.Log log ? log.program() : null;
        return new UnexplainedError(Level.WARNING, requireNonNullElse(program, ""), example);
    }
}

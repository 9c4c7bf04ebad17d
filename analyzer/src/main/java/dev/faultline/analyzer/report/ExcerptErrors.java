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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * The lines of a short input that speak of a failure, at any level, and that no rule knows. Someone picked an excerpt
 * because it shows trouble, so these are worth reading when nothing else was found. In a whole log they would be noise.
 */
public final class ExcerptErrors implements Consumer<Observation> {
    /** One object can take many lines. */
    public static final int MOST_LINES = 1_000;

    private static final int MOST_OBSERVATIONS = 200;
    private static final int LONGEST_TEXT = 1_000;
    private static final Pattern FAILURE = Pattern.compile(
            "(?i:\\b(?:failed|unable to|cannot|can't|could not|denied|forbidden|refused|timed out|no such|not found|in use)\\b"
                    + "|\\berror: \\w)|\\bFailed[A-Z]|[a-z](?:Failed|Forbidden|CannotRun)\\b|^\\w+ ready=0/[1-9]|\\bExited \\([1-9]|\\bOOMKilled|<unknown>/");
    private static final Pattern NONE_FAILED =
            Pattern.compile("(?i)\\b(?:0|no) failed|\\bfailed\"?[:=] ?(?:0|false)\\b");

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

    /** A line that shows a bad status. It is listed only if nothing that was understood speaks of a failure. */
    public void acceptStatusLine(Observation line) {
        statusLines.add(line);
    }

    /** One for each template, in the order of the input. */
    public List<UnexplainedError> errors(RuleBook book) {
        Map<String, UnexplainedError> byTemplate = new LinkedHashMap<>();
        for (Observation observation : whole ? List.<Observation>of() : observations) {
            for (Statement statement : Statements.of(observation)) {
                if (speaksOfFailure(statement) && book.match(statement).isEmpty()) {
                    byTemplate.putIfAbsent(MessageTemplate.of(statement.text()), errorOf(observation, statement));
                }
            }
        }
        for (Observation line : whole || !byTemplate.isEmpty() ? List.<Observation>of() : statusLines) {
            Statement statement = Statements.of(line).get(0);
            byTemplate.putIfAbsent(MessageTemplate.of(statement.text()), errorOf(line, statement));
        }
        return byTemplate.values().stream().limit(ErrorRanking.MOST_UNEXPLAINED).toList();
    }

    private static boolean speaksOfFailure(Statement statement) {
        return statement.kind() != Statement.Kind.CHANGE
                && FAILURE.matcher(statement.text()).find()
                && !NONE_FAILED.matcher(statement.text()).find();
    }

    private static UnexplainedError errorOf(Observation observation, Statement statement) {
        Place place = statement.place();
        Origin origin = observation.origin();
        String name = observation.body() instanceof ObjectState state ? state.name() + ": " : "";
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

package dev.faultline.analyzer.classify;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingLong;

import dev.faultline.analyzer.rules.Effect;
import dev.faultline.analyzer.rules.MessageTemplate;
import dev.faultline.analyzer.rules.Proof;
import dev.faultline.analyzer.rules.Rule;
import dev.faultline.analyzer.rules.RuleBook;
import dev.faultline.analyzer.rules.Statement;
import dev.faultline.analyzer.signal.Channel;
import dev.faultline.analyzer.signal.Fact;
import dev.faultline.analyzer.signal.Finding;
import dev.faultline.analyzer.signal.Heard;
import dev.faultline.analyzer.signal.Link;
import dev.faultline.analyzer.signal.Milestone;
import dev.faultline.analyzer.signal.Profile;
import dev.faultline.analyzer.signal.Span;
import dev.faultline.analyzer.signal.Subject;
import dev.faultline.schemas.Hashes;
import dev.faultline.schemas.Texts;
import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.ObjectState;
import dev.faultline.schemas.observation.Observation;
import dev.faultline.schemas.observation.Origin;
import dev.faultline.schemas.observation.Place;
import dev.faultline.schemas.observation.WorkloadNames;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns one observation into facts. */
final class Reading {
    private static final int LONGEST_EVIDENCE = 1000;
    /** An event's first occurrence is restated with each repeat, and must not bring back what the engine has retired. */
    private static final long RESTATED_MILLIS = Duration.ofMinutes(45).toMillis();

    private static final long YOUNG_MILLIS = Duration.ofHours(1).toMillis();
    private static final Set<String> PLACE_DETAILS = Set.of("node", "namespace", "workload", "pod", "container");

    private final Observation observation;
    private final long time;
    private final List<Fact.Cumulative> facts = new ArrayList<>();

    private Reading(Observation observation, long appendTime) {
        this.observation = observation;
        time = observation.timing().happened(appendTime);
    }

    static List<Fact.Cumulative> factsOf(Observation observation, long appendTime, RuleBook book) {
        Reading reading = new Reading(observation, appendTime);
        for (Statement statement : Statements.of(observation)) {
            reading.read(statement, book.match(statement));
        }
        reading.readBody();
        return reading.facts;
    }

    private void readBody() {
        Body body = observation.body();
        Place place = observation.place();
        if (body instanceof Body.Heartbeat heartbeat) {
            Heard.Period period = new Heard.Period(time - observation.timing().lastedMillis(), time);
            facts.add(new Heard(Channel.of(observation, heartbeat.program()), place.node(), List.of(period)));
            if (!observation.timing().recorded()) {
                facts.add(Milestone.of(Subject.source(observation.source()), List.of(Milestone.SEEN), time));
            }
        } else if (body instanceof Body.Traits traits) {
            facts.add(new Profile(Subject.of(place), traits.topic(), traits.values(), time));
        } else if (body instanceof Body.Listing listing) {
            facts.add(Milestone.of(
                    listing.objectKind() == null
                            ? Subject.namespace(place.namespace())
                            : Subject.everyOne(listing.objectKind(), place.namespace()),
                    List.of(Milestone.LISTED),
                    time));
        } else if (body instanceof ObjectState state) {
            facts.add(Milestone.of(subjectOf(state), List.of(Milestone.SEEN), time));
            if (state.objectKind().equals("Node") && state.ageMillis() != null && state.ageMillis() < YOUNG_MILLIS) {
                facts.add(Milestone.of(subjectOf(state), List.of(Milestone.JOINED), time - state.ageMillis()));
            }
            link(place, null);
        } else if (body instanceof Body.Event) {
            link(place, null);
        }
    }

    private void read(Statement statement, List<RuleBook.Match> matches) {
        Mentions mentions = null;
        Set<String> proven = new HashSet<>();
        for (RuleBook.Match match : matches.size() < 2 ? matches : strongestFirst(matches)) {
            Rule rule = match.rule();
            boolean burst = match.details().containsKey(MessageTemplate.DETAIL);
            if (mentions == null && !burst) {
                mentions = mentionsIn(statement);
            }
            Mentions named = burst || mentions == null ? Mentions.NONE : mentions;
            Place place = placeOf(statement, match, named);
            String sandbox = rule.about() == Rule.About.OBJECT ? named.sandbox() : null;
            if (rule.effect() instanceof Effect.Proves proves && proven.add(proves.condition())) {
                facts.add(finding(statement, match, proves.condition(), place, sandbox));
            } else if (rule.effect() instanceof Effect.Passes passes) {
                pass(statement, rule, place, passes.steps());
            } else if (rule.effect() instanceof Effect.Locates) {
                named.pods().stream().skip(1).forEach(pod -> link(pod.withNode(place.node()), null));
            }
            if (!(rule.effect() instanceof Effect.Ignores) && !burst) {
                link(place, sandbox);
            }
        }
    }

    /** A statement counts once for each condition, by the rule that asks least of it. */
    private static List<RuleBook.Match> strongestFirst(List<RuleBook.Match> matches) {
        Function<RuleBook.Match, Proof> proof =
                match -> match.rule().effect() instanceof Effect.Proves proves ? proves.proof() : Proof.ONE_LINE;
        return matches.stream()
                .sorted(comparing(proof, comparingLong(Proof::threshold).thenComparing(Proof::lasting)))
                .toList();
    }

    /** A pod's own log and events are about that pod, whichever others they name. */
    private static Mentions mentionsIn(Statement statement) {
        Mentions mentions = Mentions.in(statement.text());
        String own = statement.place().pod();
        String named = mentions.first().pod();
        boolean aboutAnother =
                own != null && (named == null ? statement.kind() == Statement.Kind.LOG : !own.equals(named));
        return aboutAnother ? Mentions.NONE : mentions;
    }

    private static Place placeOf(Statement statement, RuleBook.Match match, Mentions mentions) {
        Map<String, String> details = match.details();
        String pod = details.get("pod");
        Place captured = new Place(
                        details.get("node"),
                        details.get("namespace"),
                        details.get("workload"),
                        pod,
                        null,
                        details.get("container"))
                .or(pod == null ? Place.NOWHERE : Place.ofPod(null, pod));
        Place seen = statement.place();
        return switch (match.rule().about()) {
            case OBJECT -> seen.or(mentions.first()).or(captured);
            case NODE -> Place.ofNode(seen.or(captured).node());
            case CLUSTER -> captured;
        };
    }

    private Finding finding(
            Statement statement, RuleBook.Match match, String condition, Place place, @Nullable String sandbox) {
        Body body = observation.body();
        Channel channel = Channel.of(observation, body instanceof Body.Log log ? log.program() : "api");
        Finding.Nature nature = Finding.Nature.LINE;
        Subject subject = null;
        String instance = null;
        if (body instanceof ObjectState state) {
            nature = Finding.Nature.STATE;
            subject = subjectOf(state);
        } else if (body instanceof Body.Event event) {
            nature = Finding.Nature.EVENT;
            subject = isUnnamed(event) ? Subject.unnamed(channel) : null;
            // Rows that read the same are one event, as in a watch, unless each says that it happened only once.
            instance = event.name() != null
                    ? Hashes.of(event.name())
                    : Hashes.of(statement.text(), event.count() == 1 ? time : null);
        }
        String template = match.details().get(MessageTemplate.DETAIL);
        Finding empty = new Finding(
                match.rule().id(),
                condition,
                place,
                sandbox == null ? List.of() : List.of(sandbox),
                channel,
                nature,
                observation.timing().undated(),
                subject,
                instance,
                template == null ? null : Hashes.of(template),
                List.of(),
                null);
        return empty.with(spans(statement, match), null);
    }

    private List<Span> spans(Statement statement, RuleBook.Match match) {
        Map<String, String> details = new TreeMap<>(match.details());
        details.keySet().removeAll(PLACE_DETAILS);
        if (observation.place().node() == null && observation.timing().recorded()) {
            Mentions.nodeIn(statement.text()).ifPresent(node -> details.put(Span.NAMED_NODE, node));
        }
        String text = Texts.shorten(statement.text(), LONGEST_EVIDENCE);
        Origin origin = observation.origin();
        Long line = origin == null ? null : origin.line();
        long sequence = observation.sequence();
        long first = time - statement.lastedMillis();
        if (!(observation.body() instanceof Body.Event event)) {
            return List.of(new Span(first, time, 1, text, details, sequence, line));
        }
        // Nothing is known of the time between an event's first and last occurrence: the object may have recovered.
        Span last = new Span(time, time, event.count(), text, details, sequence, line);
        boolean hasFirst =
                first < time && (observation.timing().recorded() || statement.lastedMillis() < RESTATED_MILLIS);
        return hasFirst ? List.of(new Span(first, first, 1, text, details, sequence, line), last) : List.of(last);
    }

    private void pass(Statement statement, Rule rule, Place place, Set<String> steps) {
        Subject subject = Subject.of(place);
        boolean ofNode = subject.kind().equals("Node");
        boolean named = !subject.name().isEmpty() || observation.timing().recorded();
        if (named && (!ofNode || rule.about() == Rule.About.NODE || statement.kind() != Statement.Kind.EVENT)) {
            times(statement).forEach(moment -> facts.add(Milestone.of(subject, steps, moment)));
        }
        if (observation.body() instanceof Body.Event event && isUnnamed(event)) {
            times(statement)
                    .forEach(moment ->
                            facts.add(Milestone.of(Subject.unnamed(Channel.of(observation, null)), steps, moment)));
        }
    }

    private List<Long> times(Statement statement) {
        return statement.kind() == Statement.Kind.EVENT && statement.lastedMillis() > 0
                ? List.of(time - statement.lastedMillis(), time)
                : List.of(time);
    }

    private boolean isUnnamed(Body.Event event) {
        return event.objectKind() == null && observation.timing().recorded();
    }

    private void link(Place place, @Nullable String sandbox) {
        // A workload that was only inferred from the pod's name must not displace the owner that the API gave.
        boolean inferred =
                place.pod() != null && WorkloadNames.ofPod(place.pod()).equals(place.workload());
        Place known = place.withContainer(null).withWorkload(inferred ? null : place.workload());
        if (place.pod() != null) {
            facts.add(new Link(Subject.pod(place.pod(), place.namespace()), known, time));
        }
        if (place.podUid() != null) {
            facts.add(new Link(Subject.podUid(place.podUid()), known, time));
        }
        if (sandbox != null) {
            facts.add(new Link(Subject.sandbox(sandbox), known, time));
        }
    }

    private Subject subjectOf(ObjectState state) {
        return state.objectKind().equals("Node")
                ? Subject.node(state.name())
                : Subject.object(
                        state.objectKind(), state.name(), observation.place().namespace());
    }
}

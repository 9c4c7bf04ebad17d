package dev.faultline.bench.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.faultline.schemas.Json;
import dev.faultline.schemas.Resources;
import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.Level;
import dev.faultline.schemas.observation.Observation;
import dev.faultline.schemas.observation.Timing;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Healthy traffic that repeats what the collectors sent in the lab: lines, events, states and failures that pass.
 * {@code bench/record} makes the recording. Each repeat has a node, a namespace and ids of its own, and keeps its
 * workloads' names, so those recur across namespaces.
 */
public final class RecordedTraffic {
    private static final String NODE = "node-1";
    private static final String NAMESPACE = "lifecycle";
    private static final int NAMESPACES = 500;
    private static final Pattern VARIABLE = Pattern.compile(NODE + "|" + NAMESPACE
            + "|\\b\\p{XDigit}{64}\\b|\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}|(?<=\\.)\\p{XDigit}{16}\\b"
            + "|(?<=-)[" + Pod.SUFFIX_LETTERS + "]{5}\\b");

    private final SplittableRandom random;
    private final int nodes;

    /** Each observation's JSON, cut so that the pieces at odd positions are what varies. */
    private final List<String[]> recording;

    private final Map<String, String> values = new HashMap<>();
    private long sequence;

    private RecordedTraffic(long seed, int nodes, Predicate<Observation> wanted) {
        random = new SplittableRandom(seed);
        this.nodes = nodes;
        byte[] file = requireNonNull(
                Resources.under(RecordedTraffic.class, "recordings").get("lifecycle.jsonl"));
        recording = new String(file, UTF_8)
                .lines()
                .filter(json -> wanted.test(parse(json)))
                .map(json -> VARIABLE.matcher(json).replaceAll("\0$0\0").split("\0"))
                .toList();
    }

    public static Supplier<Observation> observations(long seed, int nodes) {
        return new RecordedTraffic(seed, nodes, observation -> true)::next;
    }

    /** Traffic that ends inside a repeat may end with a failure that has yet to pass. */
    public static int observationsPerRepeat() {
        return new RecordedTraffic(0, 1, observation -> true).recording.size();
    }

    public static int linesPerRepeat() {
        return new RecordedTraffic(0, 1, RecordedTraffic::isLine).recording.size();
    }

    /** Only the journals' lines, each at the time that is asked for. */
    public static LongFunction<Line> lines(long seed, int nodes) {
        RecordedTraffic traffic = new RecordedTraffic(seed, nodes, RecordedTraffic::isLine);
        return time -> {
            Observation next = traffic.next();
            Body.Log log = (Body.Log) next.body();
            return new Line(
                    time,
                    requireNonNull(next.place().node()),
                    requireNonNull(log.program()),
                    requireNonNullElse(log.level(), Level.INFO),
                    log.message());
        };
    }

    private static boolean isLine(Observation observation) {
        return observation.body() instanceof Body.Log;
    }

    private Observation next() {
        int position = (int) (sequence % recording.size());
        if (position == 0) {
            values.clear();
            values.put(NODE, Traffic.node(random.nextInt(nodes)));
            values.put(NAMESPACE, "team-" + sequence / recording.size() % NAMESPACES);
        }
        String[] pieces = recording.get(position);
        StringBuilder json = new StringBuilder();
        for (int i = 0; i < pieces.length; i++) {
            json.append(i % 2 == 0 ? pieces[i] : values.computeIfAbsent(pieces[i], this::another));
        }
        Observation recorded = parse(json.toString());
        return Observation.of(
                recorded.cluster(),
                recorded.source(),
                sequence++,
                // A repeat passes in milliseconds, so the recorded delays would put its steps out of order.
                Timing.aged(Duration.ZERO)
                        .lasting(Duration.ofMillis(recorded.timing().lastedMillis())),
                recorded.place(),
                recorded.body());
    }

    /** Another id of the same shape. */
    private String another(String id) {
        String letters = id.length() == Pod.SUFFIX_LENGTH ? Pod.SUFFIX_LETTERS : "0123456789abcdef";
        StringBuilder fresh = new StringBuilder();
        id.chars().forEach(old -> fresh.append(old == '-' ? '-' : letters.charAt(random.nextInt(letters.length()))));
        return fresh.toString();
    }

    private static Observation parse(String json) {
        return Json.read(json.getBytes(UTF_8), Observation.class);
    }
}

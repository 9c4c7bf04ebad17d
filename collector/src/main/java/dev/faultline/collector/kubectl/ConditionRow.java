package dev.faultline.collector.kubectl;

import static java.util.Objects.requireNonNullElse;

import dev.faultline.collector.Entry;
import dev.faultline.collector.time.Dating;
import dev.faultline.collector.time.Timestamps;
import dev.faultline.schemas.observation.ObjectState;
import dev.faultline.schemas.observation.Place;
import dev.faultline.schemas.observation.Timing;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One row under a described node's Conditions. It carries its own time, so each is a state of its own. */
public final class ConditionRow {
    private static final Pattern ROW = Pattern.compile(
            "(?<type>[A-Z][\\w./]{2,80})\\s++(?<status>True|False|Unknown)\\s++(?<heartbeat>" + Timestamps.RFC_1123
                    + ")\\s++(?<transition>" + Timestamps.RFC_1123 + ")\\s*+(?<reason>[A-Z]\\w*+)?\\s*+(?<message>.*)");

    private ConditionRow() {}

    /** Null if the line is no such row. */
    public static @Nullable Entry parse(long number, String line, Dating dating, @Nullable String node) {
        Matcher row = ROW.matcher(line);
        if (!row.matches()) {
            return null;
        }
        Timing heartbeat = Timestamps.timing(row.group("heartbeat"), dating);
        Timing transition = Timestamps.timing(row.group("transition"), dating);
        long lasted = transition.undated() || heartbeat.undated() ? 0 : heartbeat.happened(0) - transition.happened(0);
        ObjectState.Condition condition = new ObjectState.Condition(
                row.group("type"), row.group("status"), row.group("reason"), row.group("message"), Math.max(0, lasted));
        ObjectState state = new ObjectState(
                "Node", requireNonNullElse(node, ""), null, null, null, null, null, List.of(condition), List.of());
        return new Entry(number, lasted < 0 || heartbeat.undated() ? transition : heartbeat, Place.ofNode(node), state);
    }
}

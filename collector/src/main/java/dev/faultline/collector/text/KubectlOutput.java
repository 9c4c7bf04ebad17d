package dev.faultline.collector.text;

import static java.util.Objects.requireNonNullElse;

import dev.faultline.collector.Entry;
import dev.faultline.collector.Format;
import dev.faultline.collector.kubectl.ConditionRow;
import dev.faultline.collector.kubectl.Description;
import dev.faultline.collector.kubectl.EventRow;
import dev.faultline.collector.kubectl.ObjectRow;
import dev.faultline.collector.time.Dating;
import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.ObjectState;
import dev.faultline.schemas.observation.Place;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Follows kubectl's tables and descriptions through a file, remembering the header or object that rows stand under. */
final class KubectlOutput {
    private static final Pattern ASSIGNMENT =
            Pattern.compile("Successfully assigned (?:([a-z0-9-]+)/)?([a-z0-9.-]+) to ([a-z0-9][a-z0-9.-]*)");

    private static final int MOST_ROWS = 50_000;

    private final Map<String, Entry> rows = new LinkedHashMap<>();
    private final Dating dating;
    private final boolean onlyTable;
    private final Consumer<Entry> sink;
    private final Set<Optional<String>> listedNamespaces = new LinkedHashSet<>();
    private String header = "";
    private long lastRow;
    /** The pod that events with no heading are about, as their Scheduled event tells. */
    private Place assigned = Place.NOWHERE;

    private @Nullable Description description;

    KubectlOutput(Dating dating, boolean onlyTable, Consumer<Entry> sink) {
        this.dating = dating;
        this.onlyTable = onlyTable;
        this.sink = sink;
    }

    /** The event on the line, or null. The caller sends it, because its message may go on. */
    @Nullable
    Entry event(Line line, Context context) {
        Place around = description == null ? context.asked() : description.place();
        String kind = description == null ? context.describedKind() : description.kind();
        boolean named =
                around.pod() != null || around.workload() != null || ("Node".equals(kind) && around.node() != null);
        Entry event = named
                ? EventRow.parse(
                        line.number(),
                        line.text(),
                        dating,
                        around,
                        requireNonNullElse(kind, around.pod() != null ? "Pod" : "Object"))
                : EventRow.parse(line.number(), line.text(), dating, around.or(assigned), null);
        if (event != null && event.body() instanceof Body.Event body && body.objectKind() == null) {
            Matcher assignment = ASSIGNMENT.matcher(body.message());
            if (assignment.lookingAt()) {
                assigned = Place.ofPod(assignment.group(1), assignment.group(2)).withNode(assignment.group(3));
                return new Entry(event.line(), event.timing(), assigned, body);
            }
        }
        return event != null
                ? event
                : EventRow.parseOpenShift(line.number(), line.text().stripLeading(), dating);
    }

    boolean isInsideDescription(Line line) {
        return description != null && line.indent() > 0;
    }

    /** The line's format, or null if it is not kubectl's. */
    @Nullable
    Format read(Line line, Context context) {
        String text = line.text().stripLeading();
        if (ObjectRow.isHeader(text)) {
            if (!text.equals(text.toUpperCase(Locale.ROOT)) || text.startsWith("-")) {
                return Format.DESCRIBE;
            }
            end();
            header = text;
            return text.contains("SEEN") ? Format.EVENTS : Format.TABLE;
        }
        Entry condition = ConditionRow.parse(
                line.number(), text, dating, (description == null ? context.asked() : description.place()).node());
        if (condition != null) {
            sink.accept(condition);
            return Format.DESCRIBE;
        }
        Entry row = ObjectRow.parse(line.number(), text, dating, context.asked().namespace(), header);
        if (row != null) {
            keep(row);
            if (row.place().pod() != null && !header.isEmpty() && (onlyTable || context.listsAllPods())) {
                listedNamespaces.add(Optional.ofNullable(row.place().namespace()));
                lastRow = line.number();
            }
            return Format.TABLE;
        }
        return describe(line, text, context) ? Format.DESCRIBE : null;
    }

    void endTable() {
        listedNamespaces.forEach(namespace -> sink.accept(new Entry(
                lastRow, dating.undated(), Place.ofWorkload(namespace.orElse(null), null), new Body.Listing(null))));
        listedNamespaces.clear();
        header = "";
        assigned = Place.NOWHERE;
    }

    void end() {
        endTable();
        if (description != null) {
            description.entry(dating).ifPresent(sink);
            description = null;
        }
    }

    /** Sends the rows, which were kept in case a later one showed the same object. */
    void finish() {
        rows.values().forEach(sink);
        rows.clear();
    }

    /** Rows have no dates, so only their order tells which is an object's last state. */
    private void keep(Entry row) {
        ObjectState state = (ObjectState) row.body();
        rows.merge(
                state.objectKind() + "/" + row.place().namespace() + "/" + state.name(),
                row,
                (earlier, later) ->
                        new Entry(later.line(), later.timing(), later.place().or(earlier.place()), later.body()));
        if (rows.size() > MOST_ROWS) {
            finish();
        }
    }

    private boolean describe(Line line, String text, Context context) {
        if (description != null && description.endsAt(text, line.indent())) {
            end();
        }
        if (description == null && Description.opensAt(text)) {
            description = new Description(line.number(), line.indent(), context.describedKind(), context.asked());
        }
        return description != null && description.accept(text, line.indent());
    }
}

package dev.faultline.collector.text;

import static java.util.Objects.requireNonNullElse;

import dev.faultline.collector.Entry;
import dev.faultline.collector.Format;
import dev.faultline.collector.logs.Envelopes;
import dev.faultline.collector.logs.JsonLogs;
import dev.faultline.collector.logs.LogLine;
import dev.faultline.collector.redact.Redactor;
import dev.faultline.collector.time.Dating;
import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.Place;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Reads one file. Any line may be in any format, because people paste the output of several commands together. */
public final class TextReader {

    private static final Pattern DECORATION = Pattern.compile(
            "(?:```|~~~)[\\w-]{0,20}|-{3,}+|\\.{3,}+|-- (?:Logs|Journal|Boot|Reboot|No entries).*|lines \\d+-\\d+.*");
    private static final Pattern KEY_BOUNDARY = Pattern.compile("-----(BEGIN|END) [A-Z ]{0,30}PRIVATE KEY");
    private static final int MOST_WIDTHS = 1_000;

    private final Lines lines;
    private final Dating dating;
    private final Habits habits;
    private final Tally tally;
    private final Consumer<Entry> sink;
    private final Documents documents;
    private final KubectlOutput kubectl;
    private final Map<Integer, Integer> widthsBeforePlainLines = new HashMap<>();
    private Context context;
    private @Nullable Pending pending;
    private long firstBrokenDocument;
    private boolean sawHost;
    private boolean insideKey;

    public TextReader(Lines lines, Dating dating, Habits habits, Tally tally, Consumer<Entry> sink) {
        this.lines = lines;
        this.dating = dating;
        this.habits = habits;
        this.tally = tally;
        this.sink = sink;
        context = habits.context();
        documents = new Documents(dating, sink);
        kubectl = new KubectlOutput(dating, habits.onlyTable(), sink);
    }

    public void read() {
        for (Line line = lines.next(); line != null; line = lines.next()) {
            read(line);
        }
        enter(context);
        kubectl.finish();
    }

    public OptionalLong firstBrokenDocument() {
        return firstBrokenDocument == 0 ? OptionalLong.empty() : OptionalLong.of(firstBrokenDocument);
    }

    boolean sawHost() {
        return sawHost;
    }

    Map<Integer, Integer> widthsBeforePlainLines() {
        return widthsBeforePlainLines;
    }

    private void read(Line whole) {
        if (JsonBlock.startsAt(whole)
                && !(pending != null && habits.wrapWidth() > 0 && pending.lastWidth() == habits.wrapWidth())) {
            lines.unread(List.of(whole));
            boolean wellFormed = new JsonBlock(
                            lines, documents, (value, number) -> readValue(value, new Line(number, "", false)))
                    .readInto(tally);
            noteDocument(wellFormed, whole);
            return;
        }
        Line line = whole.text().length() > Lines.LONGEST
                ? new Line(whole.number(), whole.text().substring(0, Lines.LONGEST), true)
                : whole;
        String text = line.text().stripLeading();
        if (text.isEmpty()) {
            flush();
            kubectl.endTable();
            return;
        }
        Entry event = kubectl.event(line, context);
        LogLine log = event == null ? Envelopes.parse(text, dating) : null;
        if (event != null) {
            hold(new Pending(event, Format.EVENTS, line, false));
        } else if (log != null) {
            readLog(log, line);
        } else if (!readMarker(line, text) && !readBlock(line) && !readKubectl(line)) {
            readPlain(line, text);
        }
    }

    private boolean readValue(JsonNode value, Line line) {
        if (!value.has("MESSAGE") && documents.read(value, line.number())) {
            return true;
        }
        LogLine log = JsonLogs.read(value, dating);
        if (log != null) {
            take(log, line);
        }
        return log != null;
    }

    private void readLog(LogLine log, Line line) {
        tally.understood(log.format(), 1);
        take(log, line);
    }

    private void take(LogLine log, Line line) {
        sawHost |= log.place().node() != null;
        boolean saysWho = log.program() != null || log.place().pod() != null;
        if (!saysWho && context.logs().node() == null && context.logs().pod() != null) {
            Habits.OWN_NODE
                    .matcher(log.message())
                    .results()
                    .findFirst()
                    .ifPresent(node ->
                            context = Context.ofLogs(context.logs().withNode(node.group(1)), context.program()));
        }
        Place place = saysWho ? log.place().or(Place.ofNode(context.logs().node())) : context.logs();
        String program = saysWho ? log.program() : context.program();
        if (pending == null || !pending.absorb(log, place, program)) {
            flush();
            Entry entry = new Entry(
                    line.number(),
                    requireNonNullElse(log.timing(), dating.undated()),
                    place,
                    new Body.Log(program, log.level(), log.message()));
            pending = new Pending(entry, log.format(), line, log.partial());
        }
    }

    /** Prompts, banners and decoration, which say what the next lines are. */
    private boolean readMarker(Line line, String text) {
        Prompt prompt = Prompt.parse(text);
        Context banner = prompt == null ? Origins.ofBanner(text) : prompt.context();
        if (banner != null) {
            enter(banner);
            tally.understood(Format.COMMAND, 1);
            if (prompt != null && !prompt.command().isEmpty()) {
                sink.accept(new Entry(
                        line.number(),
                        dating.undated(),
                        Place.NOWHERE,
                        new Body.Log(Body.Log.SHELL, null, prompt.command())));
            }
            return true;
        }
        if (DECORATION.matcher(text).matches()) {
            flush();
            return true;
        }
        return false;
    }

    private boolean readBlock(Line line) {
        if (JournalExport.startsAt(line)) {
            readValue(JournalExport.read(line, lines, tally), line);
            return true;
        }
        if (YamlBlock.startsAt(line) && !kubectl.isInsideDescription(line)) {
            flush();
            noteDocument(new YamlBlock(lines, documents, tally).read(line), line);
            return true;
        }
        return false;
    }

    private boolean readKubectl(Line line) {
        Format format = line.plain() ? null : kubectl.read(line, context);
        if (format != null) {
            flush();
            tally.understood(format, 1);
        }
        return format != null;
    }

    private void readPlain(Line line, String text) {
        if (pending != null && widthsBeforePlainLines.size() < MOST_WIDTHS) {
            widthsBeforePlainLines.merge(pending.lastWidth(), 1, Integer::sum);
        }
        if (pending != null && pending.absorb(line, habits)) {
            tally.understood(pending.format(), 1);
        } else {
            Entry entry = new Entry(
                    line.number(), dating.undated(), context.logs(), new Body.Log(context.program(), null, text));
            hold(new Pending(entry, null, line, false));
        }
    }

    private void hold(Pending next) {
        flush();
        tally.understood(next.format(), 1);
        pending = next;
    }

    private void enter(Context next) {
        flush();
        kubectl.end();
        context = next;
    }

    private void flush() {
        if (pending != null) {
            sink.accept(withoutKeyLines(pending.entry()));
            pending = null;
        }
    }

    /** The lines of a private key are secret only because of the line before them, which redaction does not see. */
    private Entry withoutKeyLines(Entry entry) {
        if (!(entry.body() instanceof Body.Log log)
                || !(insideKey || log.message().contains("PRIVATE KEY"))) {
            return entry;
        }
        boolean secret = insideKey
                && log.message().strip().matches("[A-Za-z0-9+/= ]++(?:-----END.*)?")
                && !log.message().matches(".*\\b[a-z]{2,} [a-z]{2,}\\b.*");
        Matcher boundary = KEY_BOUNDARY.matcher(log.message());
        while (boundary.find()) {
            insideKey = boundary.group(1).equals("BEGIN");
        }
        return secret
                ? new Entry(
                        entry.line(),
                        entry.timing(),
                        entry.place(),
                        new Body.Log(log.program(), log.level(), Redactor.MARK))
                : entry;
    }

    private void noteDocument(boolean wellFormed, Line start) {
        if (!wellFormed && firstBrokenDocument == 0) {
            firstBrokenDocument = start.number();
        }
    }
}

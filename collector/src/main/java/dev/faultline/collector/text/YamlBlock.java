package dev.faultline.collector.text;

import static java.util.stream.Collectors.joining;

import dev.faultline.collector.Format;
import dev.faultline.collector.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** One YAML document or fragment among a file's lines. Its end is found by indentation, and a list is read item by item. */
final class YamlBlock {
    private static final String KEYS =
            "apiVersion|kind|metadata|spec|status|items|conditions|(?:initC|c)ontainerStatuses|lastState|state"
                    + "|involvedObject|regarding|last(?:Heartbeat|Probe|Transition|Update)Time|containerID";
    private static final Pattern START =
            Pattern.compile("(?:- )?(?:(?:" + KEYS + "):(?: [\\w./\":\\[\\]{}+-]{1,120})?|action: \\w{1,40})");
    private static final Pattern SIBLING = Pattern.compile(
            "- .*|#(?! ?(?:kubectl|k|oc|journalctl) ).*|(?!error:|panic:|failed:|warning:)[a-z][A-Za-z]{1,40}:(?: .*)?");
    private static final int MOST_LINES = 200_000;

    private final Lines lines;
    private final Documents documents;
    private final Tally tally;
    private final List<Line> unclaimed = new ArrayList<>();
    private boolean wellFormed = true;

    YamlBlock(Lines lines, Documents documents, Tally tally) {
        this.lines = lines;
        this.documents = documents;
        this.tally = tally;
    }

    static boolean startsAt(Line line) {
        return !line.plain()
                && line.text().length() < 200
                && START.matcher(line.text().stripLeading()).matches();
    }

    /** Reads the block that starts with the line. What is not understood is put back. False if it is malformed. */
    boolean read(Line first) {
        int indent = first.indent();
        List<Line> chunk = new ArrayList<>();
        boolean isList = false;
        int itemIndent = -1;
        Line line = first;
        for (;
                line != null
                        && chunk.size() < MOST_LINES
                        && (line.number() == first.number() || continues(line, first));
                line = lines.next()) {
            String text = line.text().stripLeading();
            boolean startsItem = text.startsWith("- ")
                    && (itemIndent < 0 ? isList || text.startsWith("- apiVersion:") : line.indent() == itemIndent);
            boolean leavesList = itemIndent >= 0 && !text.isEmpty() && !startsItem && line.indent() <= indent;
            if (startsItem || leavesList) {
                finish(chunk, itemIndent >= 0, true);
                itemIndent = startsItem ? line.indent() : -1;
            }
            if (line.indent() == indent && text.equals("items:")) {
                isList = true;
                documents.startList();
            }
            chunk.add(line);
        }
        finish(chunk, itemIndent >= 0, isList);
        if (isList && itemIndent < 0 && wellFormed) {
            documents.endList(first.number());
        }
        if (line != null) {
            unclaimed.add(line);
        }
        lines.unread(unclaimed);
        return wellFormed;
    }

    private static boolean continues(Line line, Line first) {
        String text = line.text().stripLeading();
        if (text.isEmpty() || line.indent() > first.indent()) {
            return true;
        }
        boolean inSequence = first.text().stripLeading().startsWith("- ");
        return line.indent() == first.indent()
                && (inSequence ? text.startsWith("- ") : SIBLING.matcher(text).matches());
    }

    private void finish(List<Line> chunk, boolean isItem, boolean inList) {
        if (chunk.isEmpty()) {
            return;
        }
        Optional<JsonNode> tree = inList && !isItem ? Optional.empty() : parse(chunk);
        boolean understood = (inList && !isItem)
                || tree.map(value -> documents.read(
                                isItem ? value.path(0) : value, chunk.get(0).number()))
                        .orElse(false);
        if (understood) {
            tally.understood(Format.DOCUMENT, chunk.size());
        } else {
            wellFormed &= tree.isPresent();
            unclaimed.addAll(Fallback.withoutPrivateBlocks(chunk, true));
        }
        chunk.clear();
    }

    /** People mark what they left out with dots. */
    private static Optional<JsonNode> parse(List<Line> chunk) {
        int indent = chunk.get(0).indent();
        return Trees.yaml(chunk.stream()
                .filter(line -> !line.text().strip().matches("\\.{3,}|…|\\[\\.\\.\\.]"))
                .map(line -> line.text().substring(Math.min(indent, line.indent())))
                .collect(joining("\n")));
    }
}

package dev.faultline.collector.text;

import dev.faultline.collector.Format;
import dev.faultline.collector.Trees;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.node.ObjectNode;

/** One JSON document among a file's lines. A list is read item by item, so its size and a damaged end do not matter. */
final class JsonBlock extends Reader {
    private static final int MOST_LINES = 200_000;
    private static final Pattern START = Pattern.compile("\\s*+(?:\\[?\\s*+\\{\\s*+(?:\".*)?|\\[)");

    private final ObjectReader trees = Trees.mapper().reader().without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    private final Lines lines;
    private final BiPredicate<JsonNode, Long> values;
    private final Documents documents;
    /** The lines since the last value that was understood. */
    private final List<Line> unclaimed = new ArrayList<>();

    private String current = "";
    private int position;
    private long number;
    private long taken;

    /** {@code values} takes each value with its line, and says whether it understood it. */
    JsonBlock(Lines lines, Documents documents, BiPredicate<JsonNode, Long> values) {
        this.lines = lines;
        this.documents = documents;
        this.values = values;
    }

    static boolean startsAt(Line line) {
        String text = line.text().stripLeading();
        return !line.plain()
                && (text.startsWith("{") || text.startsWith("["))
                && START.matcher(text).matches();
    }

    /** Reads the document that starts at the next line. What is not understood is put back. False if it is malformed. */
    boolean readInto(Tally tally) {
        boolean wellFormed = true;
        try (JsonParser parser = Trees.mapper().createParser(this)) {
            if (parser.nextToken() == JsonToken.START_ARRAY) {
                readItems(parser);
            } else {
                readObject(parser);
            }
        } catch (JacksonException e) {
            wellFormed = false;
        }
        tally.understood(Format.DOCUMENT, taken - unclaimed.size());
        // After a fault, the items that follow can still be read, each as a document of its own.
        lines.unread(
                taken == 1 && !unclaimed.isEmpty()
                        ? List.of(new Line(number, unclaimed.get(0).text(), true))
                        : Fallback.withoutPrivateBlocks(unclaimed, wellFormed));
        return wellFormed;
    }

    @Override
    public int read(char[] buffer, int offset, int length) {
        if (position == current.length()) {
            Line line = unclaimed.size() < MOST_LINES ? lines.next() : null;
            if (line == null) {
                return -1;
            }
            unclaimed.add(line);
            taken++;
            number = line.number();
            current = line.text() + "\n";
            position = 0;
        }
        int count = Math.min(length, current.length() - position);
        current.getChars(position, position + count, buffer, offset);
        position += count;
        return count;
    }

    @Override
    public void close() {}

    private void readObject(JsonParser parser) {
        long start = number;
        ObjectNode object = Trees.mapper().createObjectNode();
        boolean list = false;
        while (parser.nextToken() == JsonToken.PROPERTY_NAME) {
            String name = parser.currentName();
            if (parser.nextToken() == JsonToken.START_ARRAY && name.equals("items")) {
                list = true;
                readItems(parser);
            } else {
                object.set(name, trees.readTree(parser));
            }
        }
        if (list || values.test(object, start)) {
            unclaimed.clear();
        }
    }

    private void readItems(JsonParser parser) {
        documents.startList();
        boolean understood = false;
        for (JsonToken token = parser.nextToken();
                token != JsonToken.END_ARRAY && token != null;
                token = parser.nextToken()) {
            long start = number;
            if (values.test(trees.readTree(parser), start)) {
                understood = true;
                unclaimed.clear();
            }
        }
        if (understood) {
            unclaimed.clear();
            documents.endList(number);
        }
    }
}

package dev.faultline.collector.kubectl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The header of a {@code kubectl get} table, which names the cells of the rows under it. */
public final class TableHeader {
    public static final TableHeader NONE = new TableHeader("");

    private static final Pattern HEADER = Pattern.compile(
            "(?:NAMESPACE|NAME|LAST ?SEEN|FIRST ?SEEN|TYPE)\\s[A-Z\\s()/-]{4,}+|(?:Type|First[Ss]een)\\s++(?:Reason|Status|Last[Ss]een)\\b.*|-{3,}+\\s[-\\s]*+");

    private final String text;
    private final List<String> names = new ArrayList<>();
    private final List<Integer> starts = new ArrayList<>();

    public TableHeader(String text) {
        this.text = text;
        Matcher column = Columns.NAME.matcher(text);
        while (column.find()) {
            names.add(column.group());
            starts.add(column.start());
        }
    }

    private static final class Columns {
        static final Pattern NAME = Pattern.compile("ACCESS MODES|RECLAIM POLICY|(?:NOMINATED|LAST) \\w+|NODE SELECTOR"
                + "|READINESS GATES|MIN AVAILABLE|MAX UNAVAILABLE|ALLOWED DISRUPTIONS|\\S+");
    }

    public static boolean matches(String line) {
        return HEADER.matcher(line).matches();
    }

    public boolean isEmpty() {
        return names.isEmpty();
    }

    public boolean has(String column) {
        return names.contains(column);
    }

    /** The row's cells by their columns' names. Empty if they cannot be told apart. */
    public Map<String, String> cells(String row) {
        List<String> values = isAligned(row) ? byPosition(row) : List.of(row.split("\\s{2,}|\t"));
        if (values.size() != names.size()) {
            values = List.of(row.split("\\s+(?!\\(|\\S+ ago\\)|ago\\)|\\+ \\d|\\d+ more|more\\.)"));
        }
        Map<String, String> cells = new HashMap<>();
        for (int i = 0; values.size() == names.size() && i < names.size(); i++) {
            cells.put(names.get(i), values.get(i));
        }
        return cells;
    }

    /** Only positions tell which cells are empty. */
    private boolean isAligned(String row) {
        return text.contains("  ")
                && row.length() > starts.get(Math.min(1, starts.size() - 1))
                && starts.stream()
                        .skip(1)
                        .allMatch(start -> start >= row.length() || (start >= 2 && row.startsWith("  ", start - 2)));
    }

    private List<String> byPosition(String row) {
        return IntStream.range(0, starts.size())
                .mapToObj(i -> row.substring(
                                Math.min(row.length(), starts.get(i)),
                                i + 1 < starts.size() ? Math.min(row.length(), starts.get(i + 1)) : row.length())
                        .strip())
                .toList();
    }
}

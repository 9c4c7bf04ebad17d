package dev.faultline.history.store;

import static java.util.stream.Collectors.joining;

import dev.faultline.history.query.Cursor;
import dev.faultline.history.query.Facts;
import dev.faultline.history.query.Filter;
import dev.faultline.schemas.Globs;
import dev.faultline.schemas.incident.Incident;
import dev.faultline.schemas.incident.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/**
 * A filter as SQL over {@code incidents i}. Users' values are always bound, never written into the statement.
 *
 * <p>Every table is keyed by start and id, so a page is a short walk along one index. SQLite keeps no statistics here,
 * so this class chooses which table leads the walk; PostgreSQL is free to choose again.
 */
final class Selection {
    static final String DOCUMENTS =
            " JOIN incident_documents d ON d.first_seen_ms = i.first_seen_ms AND d.incident_id = i.id";

    /** Text in more incidents than this is found sooner by walking back in time than by sorting all that have it. */
    private static final int MOST_CANDIDATES = 3000;

    private final Handle handle;
    private final List<String> conditions = new ArrayList<>();
    private final List<Object> values = new ArrayList<>();
    private String tables = "incidents i";
    private String start = "i.first_seen_ms";
    private String id = "i.id";
    private boolean led;

    /** {@code among}, if given, are the only ids to consider. */
    Selection(Handle handle, boolean sqlite, Filter filter, @Nullable List<String> among) {
        this.handle = handle;
        led = among != null || filter.statuses().equals(List.of(Status.OPEN));
        if (among != null) {
            anyOf("i.id", among);
        }
        if (filter.text() != null) {
            text(filter.text().toLowerCase(Locale.ROOT), sqlite);
        }
        member("node", filter.node());
        led |= !filter.causes().isEmpty();
        member("namespace", filter.namespace());
        if (!filter.clusters().isEmpty()) {
            // The plus keeps SQLite from preferring this index to that of the cause, which is narrower.
            anyOf(sqlite && led ? "+i.cluster" : "i.cluster", filter.clusters());
        }
        if (!filter.causes().isEmpty()) {
            anyOf("i.cause", causes(filter.causes()));
        }
        if (filter.trigger() != null) {
            where("i.trigger_id = ?", filter.trigger());
        }
        constants("i.severity", filter.severities());
        constants("i.status", filter.statuses());
        if (filter.statuses().isEmpty()) {
            where("i.status != 'superseded'");
        }
        if (filter.since() != null) {
            where(start + " >= ?", filter.since().toEpochMilli());
        }
        if (filter.until() != null) {
            where(start + " < ?", filter.until().toEpochMilli());
        }
    }

    /** The values of an indexed column, found by skipping from each to the next. */
    static List<String> distinct(Handle handle, String column) {
        return handle.createQuery("""
                        WITH RECURSIVE found(name) AS (
                            SELECT min(<column>) FROM incidents
                            UNION ALL
                            SELECT (SELECT min(<column>) FROM incidents WHERE <column> > name) FROM found WHERE name IS NOT NULL)
                        SELECT name FROM found WHERE name IS NOT NULL""")
                .define("column", column)
                .mapTo(String.class)
                .list();
    }

    Query columns(String columns) {
        return query("SELECT " + columns + body());
    }

    Query grouped(String columns, String groups) {
        return query("SELECT " + columns + body() + " GROUP BY " + groups);
    }

    List<Incident> newest(@Nullable Cursor after, int limit) {
        if (after != null) {
            where("(" + start + ", " + id + ") < (?, ?)", after.firstSeen(), after.id());
        }
        String keys = "SELECT i.first_seen_ms, i.id" + body() + " ORDER BY " + start + " DESC, " + id + " DESC LIMIT "
                + limit;
        return query("SELECT d.document FROM (" + keys + ") i" + DOCUMENTS
                        + " ORDER BY i.first_seen_ms DESC, i.id DESC")
                .mapTo(String.class)
                .map(Rows::incident)
                .list();
    }

    private String body() {
        return " FROM " + tables + " WHERE " + String.join(" AND ", conditions);
    }

    private Query query(String sql) {
        return handle.select(sql, values.toArray());
    }

    private void where(String condition, Object... bound) {
        conditions.add(condition);
        values.addAll(List.of(bound));
    }

    private void anyOf(String column, List<String> wanted) {
        where(wanted.isEmpty() ? "1 = 0" : column + " IN (?" + ", ?".repeat(wanted.size() - 1) + ")", wanted.toArray());
    }

    /** Written as literals, so that the partial indexes apply. */
    private void constants(String column, List<? extends Enum<?>> wanted) {
        if (!wanted.isEmpty()) {
            where(wanted.stream()
                    .map(constant -> column + " = '" + Facts.word(constant) + "'")
                    .collect(joining(" OR ", "(", ")")));
        }
    }

    private List<String> causes(List<String> patterns) {
        return patterns.stream().noneMatch(pattern -> pattern.contains("*"))
                ? patterns
                : distinct(handle, "cause").stream()
                        .filter(cause -> patterns.stream().anyMatch(pattern -> Globs.fits(pattern, cause)))
                        .toList();
    }

    private void member(String column, @Nullable String name) {
        if (name == null) {
            return;
        }
        String table = "incident_" + column + "s";
        if (led) {
            where(exists(table, "m." + column + " = ?"), name);
        } else {
            lead(table + " lead");
            where("lead." + column + " = ?", name);
        }
    }

    private void lead(String table) {
        led = true;
        tables = table + " CROSS JOIN incidents i";
        start = "lead.first_seen_ms";
        id = "lead.incident_id";
        where("i.first_seen_ms = lead.first_seen_ms AND i.id = lead.incident_id");
    }

    private void text(String text, boolean sqlite) {
        String pattern = "%" + text.replaceAll("[!%_]", "!$0") + "%";
        String like = "search_text LIKE ? ESCAPE '!'";
        List<Long> candidates = sqlite && !led ? candidates(text) : null;
        if (candidates == null || candidates.size() > MOST_CANDIDATES) {
            where(exists("incident_documents", "m." + like), pattern);
        } else {
            lead("incident_documents lead NOT INDEXED");
            where(candidates.stream().map(String::valueOf).collect(joining(", ", "lead.number IN (", ")")));
            where("lead." + like, pattern);
        }
    }

    /** The documents that have every trigram of the text, though perhaps not in its order. */
    private List<Long> candidates(String text) {
        int[] points = text.codePoints().toArray();
        String trigrams = IntStream.rangeClosed(0, points.length - Filter.SHORTEST_TEXT)
                .mapToObj(at -> '"' + new String(points, at, Filter.SHORTEST_TEXT).replace("\"", "\"\"") + '"')
                .distinct()
                .collect(joining(" AND "));
        return handle.select(
                        "SELECT rowid FROM incident_search WHERE incident_search MATCH ? LIMIT ?",
                        trigrams,
                        MOST_CANDIDATES + 1)
                .mapTo(Long.class)
                .list();
    }

    /** It refers to the leading table, so that a row is ruled out before it is joined. */
    private String exists(String table, String condition) {
        return "EXISTS (SELECT 1 FROM " + table + " m WHERE m.first_seen_ms = " + start + " AND m.incident_id = " + id
                + " AND " + condition + ")";
    }
}

package dev.faultline.history.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.faultline.history.feed.Sources;
import dev.faultline.history.query.Arguments;
import dev.faultline.history.query.BadQuery;
import dev.faultline.history.query.Csv;
import dev.faultline.history.query.Dimension;
import dev.faultline.history.query.Filter;
import dev.faultline.history.query.History;
import dev.faultline.history.query.HistoryException;
import dev.faultline.history.query.Statistics;
import dev.faultline.schemas.Json;
import dev.faultline.schemas.incident.Incident;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.Iterator;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The routes that openapi.json describes. */
final class Api {
    private static final int USUAL_LIMIT = 50;
    private static final int EXPORT_PAGE = 200;

    private enum Format {
        JSON,
        CSV
    }

    private record Resolution(@Nullable String reason) {}

    private final History history;
    private final Supplier<Sources> sources;

    Api(History history, Supplier<Sources> sources) {
        this.history = history;
        this.sources = sources;
    }

    static void answer(Context context, Object body) {
        context.contentType("application/json").result(Json.bytes(body));
    }

    void addTo(RoutesConfig routes) {
        routes.get("/api/v1/incidents", this::list);
        routes.get("/api/v1/incidents/{id}", context -> answer(context, history.find(context.pathParam("id"))));
        routes.post("/api/v1/incidents/{id}/resolve", this::resolve);
        routes.get("/api/v1/stats", this::statistics);
        routes.get("/api/v1/export", this::export);
        routes.get("/api/v1/changes", this::changes);
        routes.get("/api/v1/sources", context -> answer(context, sources.get()));
    }

    private void list(Context context) {
        Arguments arguments = Requests.arguments(context, "cursor", "limit");
        answer(
                context,
                history.list(filter(arguments), arguments.one("cursor").orElse(null), arguments.limit(USUAL_LIMIT)));
    }

    private void statistics(Context context) {
        Arguments arguments = Requests.arguments(context, "by", "format");
        Format format = arguments.choice("format", Format.JSON);
        Statistics statistics = history.statistics(filter(arguments), arguments.choice("by", Dimension.CAUSE));
        if (format == Format.CSV) {
            download(context, "statistics.csv", "text/csv")
                    .result(Csv.of(statistics).getBytes(UTF_8));
        } else {
            answer(context, statistics);
        }
    }

    private void export(Context context) throws IOException {
        Arguments arguments = Requests.arguments(context, "format");
        boolean csv = arguments.choice("format", Format.JSON) == Format.CSV;
        Iterator<Incident> incidents =
                history.all(filter(arguments), EXPORT_PAGE).iterator();
        OutputStream body = download(
                        context, csv ? "incidents.csv" : "incidents.jsonl", csv ? "text/csv" : "application/x-ndjson")
                .res()
                .getOutputStream();
        body.write((csv ? Csv.INCIDENT_HEADER : "").getBytes(UTF_8));
        try {
            while (incidents.hasNext()) {
                body.write((csv ? Csv.line(incidents.next()) : Json.text(incidents.next()) + "\n").getBytes(UTF_8));
            }
        } catch (HistoryException e) {
            // The status has been sent. Only a broken connection keeps half an export from passing for a whole one.
            context.res().sendError(-1);
        }
    }

    private void changes(Context context) {
        Arguments arguments = Requests.arguments(context, "after");
        Optional<String> after = arguments.one("after");
        if (after.isPresent() && !after.get().matches("\\d{1,18}")) {
            throw new BadQuery("after", "must be the position that an earlier answer gave");
        }
        answer(
                context,
                history.changes(filter(arguments), after.map(Long::valueOf).orElse(null)));
    }

    private void resolve(Context context) {
        // No page of another site can send this type without asking first, and nothing here says yes.
        if (!requireNonNullElse(context.contentType(), "").matches("(?i)application/json\\s*(;.*)?")) {
            throw new Refusal(415, "the body must be of type application/json");
        }
        String reason;
        try {
            reason = requireNonNullElse(
                    Json.read(context.bodyAsBytes(), Resolution.class).reason(), "");
        } catch (IllegalArgumentException e) {
            throw new BadQuery("reason", "must be given as {\"reason\": \"TEXT\"}");
        }
        answer(context.status(202), history.resolve(context.pathParam("id"), reason));
    }

    private static Filter filter(Arguments arguments) {
        return Filter.parse(arguments, Instant.now());
    }

    private static Context download(Context context, String name, String type) {
        return context.contentType(type + "; charset=utf-8")
                .header("Content-Disposition", "attachment; filename=" + name);
    }
}

package dev.faultline.bench.collectors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

/**
 * An API server on loopback, with paged lists and watches that can be resumed. It writes as fast as its client reads.
 * The version of pod {@code n} and of its event in round {@code r} is {@code r * pods + n + 1}.
 */
final class ScriptedApi implements AutoCloseable {
    private final ScriptedObjects objects;
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final String started = now();
    private volatile int round;
    private volatile long oldestVersion;
    private volatile long podsWritten;

    ScriptedApi(ScriptedObjects objects) throws IOException {
        this.objects = objects;
        server.createContext("/", this::answer);
        server.setExecutor(threads);
        server.start();
    }

    String kubeconfig() {
        return """
                apiVersion: v1
                kind: Config
                current-context: bench
                contexts: [{name: bench, context: {cluster: bench, user: bench}}]
                users: [{name: bench, user: {}}]
                clusters: [{name: bench, cluster: {server: 'http://127.0.0.1:%d'}}]
                """.formatted(server.getAddress().getPort());
    }

    /** The watches show every change of this round. */
    void play(int next) {
        round = next;
    }

    /** The watches expire, so only a new list shows what this round has changed. */
    void playUnseen(int next) {
        oldestVersion = lastVersion(next);
        round = next;
    }

    /** Whether the watch of pods has shown the whole round. */
    boolean hasPlayed() {
        return podsWritten >= lastVersion(round);
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void answer(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        String kind = path.substring(path.lastIndexOf('/') + 1, path.length() - 1);
        Map<String, String> query = Stream.of(
                        exchange.getRequestURI().getQuery().split("&"))
                .map(pair -> pair.split("=", 2))
                .collect(toMap(pair -> pair[0], pair -> pair[1]));
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        exchange.sendResponseHeaders(200, 0);
        try (OutputStream body = new BufferedOutputStream(exchange.getResponseBody(), 1 << 16)) {
            if (query.containsKey("watch")) {
                watch(
                        body,
                        kind,
                        Long.parseLong(query.getOrDefault("resourceVersion", "")),
                        Long.parseLong(query.getOrDefault("timeoutSeconds", "")));
            } else if (path.endsWith("/log")) {
                write(body, started + " panic: assignment to entry in nil map\n");
            } else {
                String[] from = query.getOrDefault("continue", round + "-0").split("-");
                list(
                        body,
                        kind,
                        Integer.parseInt(from[0]),
                        Integer.parseInt(from[1]),
                        Integer.parseInt(query.getOrDefault("limit", "")));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void list(OutputStream body, String kind, int listed, int from, int limit) throws IOException {
        int count = switch (kind) {
            case "node" -> objects.nodes();
            case "pod" -> objects.pods();
            case "event" -> listed == 0 ? 0 : objects.pods();
            default -> ScriptedObjects.ONE_FOR_EACH_WORKLOAD.contains(kind) ? objects.nodes() : 0;
        };
        int until = Math.min(count, from + limit);
        write(
                body,
                "{\"kind\":\"List\",\"metadata\":{\"resourceVersion\":\"" + lastVersion(listed) + "\""
                        + (until < count ? ",\"continue\":\"" + listed + "-" + until + "\"" : "") + "},\"items\":[");
        int shown = kind.equals("event") ? (listed - 1) | 1 : listed;
        String separator = "";
        for (int number = from; number < until; number++) {
            if (!kind.equals("pod") || ScriptedObjects.exists(number, listed)) {
                write(body, separator + objects.json(kind, number, shown, lastVersion(listed), started));
                separator = ",";
            }
        }
        write(body, "]}");
    }

    private void watch(OutputStream body, String kind, long from, long seconds)
            throws IOException, InterruptedException {
        long end = System.nanoTime() + Duration.ofSeconds(seconds).toNanos();
        boolean changes = kind.equals("pod") || kind.equals("event");
        for (long version = from; System.nanoTime() - end < 0; ) {
            boolean behind = changes && version < lastVersion(round);
            if (changes && version < oldestVersion) {
                write(
                        body,
                        "{\"type\":\"ERROR\",\"object\":{\"kind\":\"Status\",\"code\":410,\"message\":\"too old resource version\"}}\n");
                return;
            }
            if (!behind) {
                podsWritten = kind.equals("pod") ? version : podsWritten;
                body.flush();
                Thread.sleep(100);
                continue;
            }
            int number = (int) (version % objects.pods());
            int played = (int) (version++ / objects.pods());
            if (ScriptedObjects.exists(number, played)) {
                write(
                        body,
                        "{\"type\":\"MODIFIED\",\"object\":" + objects.json(kind, number, played, version, started)
                                + "}\n");
            }
        }
    }

    private long lastVersion(int ofRound) {
        return (ofRound + 1L) * objects.pods();
    }

    private static void write(OutputStream body, String text) throws IOException {
        body.write(text.getBytes(UTF_8));
    }

    private static String now() {
        return Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
    }
}

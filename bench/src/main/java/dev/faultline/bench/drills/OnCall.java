package dev.faultline.bench.drills;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.faultline.schemas.Json;
import dev.faultline.schemas.incident.Incident;
import dev.faultline.schemas.incident.Status;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/** A webhook receiver on loopback. Like a real one, it drops a request whose id it has seen. */
final class OnCall implements AutoCloseable {
    private record Event(String type, Data data) {}

    private record Data(Subject incident) {}

    private record Subject(String id) {}

    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final Map<String, Event> events = new LinkedHashMap<>();
    private final String secret;

    OnCall() throws IOException {
        byte[] key = new byte[32];
        ThreadLocalRandom.current().nextBytes(key);
        secret = "whsec_" + Base64.getEncoder().encodeToString(key);
        server.createContext("/", this::receive);
        server.start();
    }

    /** The router's settings that send every incident here. */
    Map<String, Object> settings() {
        String url = "http://" + Ports.HOST + ":" + server.getAddress().getPort();
        return Map.of(
                "baseUrl",
                url,
                "receivers",
                List.of(Map.of("name", "on-call", "type", "webhook", "url", url, "secret", secret)),
                "routes",
                List.of(Map.of(
                        "name",
                        "all",
                        "match",
                        Map.of("severity", List.of("critical", "warning", "info")),
                        "receivers",
                        List.of("on-call"))));
    }

    /** Each incident must have been announced once, and resolved once if it is over. */
    void awaitNotices(List<Incident> incidents) {
        for (Incident incident : incidents) {
            List<String> wanted = incident.status() == Status.OPEN
                    ? List.of("incident.opened")
                    : List.of("incident.opened", "incident.resolved");
            Patience.until(
                    "the notices of " + incident.cause(),
                    () -> noticesOf(incident).size() >= wanted.size());
            if (!noticesOf(incident).equals(wanted)) {
                throw new DrillFailure(
                        "the webhook got " + noticesOf(incident) + " for " + incident.cause() + ", not " + wanted);
            }
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private synchronized List<String> noticesOf(Incident incident) {
        return events.values().stream()
                .filter(event -> event.data().incident().id().equals(incident.id()))
                .map(Event::type)
                .filter(type -> !type.equals("incident.grew"))
                .toList();
    }

    private synchronized void receive(HttpExchange exchange) throws IOException {
        try (exchange) {
            events.putIfAbsent(
                    exchange.getRequestHeaders().getFirst("webhook-id"),
                    Json.read(exchange.getRequestBody().readAllBytes(), Event.class));
            exchange.sendResponseHeaders(HttpURLConnection.HTTP_NO_CONTENT, -1);
        }
    }
}

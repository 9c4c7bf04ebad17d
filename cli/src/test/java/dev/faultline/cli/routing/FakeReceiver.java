package dev.faultline.cli.routing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A server on loopback that holds requests to the rules of PagerDuty, Slack or Standard Webhooks, and can misbehave. */
final class FakeReceiver implements AutoCloseable {
    static final String ROUTING_KEY = "hidden0123456789abcdef0123456789";
    static final String PATH = "/services/hidden-token";
    private static final byte[] SIGNING_KEY = "hidden-bytes-of-the-signing-key!".getBytes(UTF_8);
    static final String SECRET = "whsec_" + Base64.getEncoder().encodeToString(SIGNING_KEY);

    enum Kind {
        PAGERDUTY,
        SLACK,
        WEBHOOK
    }

    /** What to do instead of accepting a request. */
    interface Trouble {
        void answer(HttpExchange exchange) throws IOException, InterruptedException;
    }

    static final Trouble HANG = exchange -> Thread.sleep(60_000);
    static final Trouble DROP = HttpExchange::close;
    static final Trouble STALL = exchange -> {
        exchange.sendResponseHeaders(200, 1000);
        exchange.getResponseBody().flush();
        Thread.sleep(60_000);
    };

    /**
     * @param key what the real receiver would deduplicate on
     */
    record Request(Instant time, String key, JsonNode body) {}

    final Kind kind;
    final Queue<Request> attempts = new ConcurrentLinkedQueue<>();
    final Queue<Request> accepted = new ConcurrentLinkedQueue<>();
    final Queue<String> violations = new ConcurrentLinkedQueue<>();
    /** For the next requests, one each. */
    final Queue<Trouble> script = new ConcurrentLinkedQueue<>();

    volatile Trouble outage;
    volatile Duration latency = Duration.ZERO;
    volatile int pagerDutyPerMinute = 120;

    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();

    FakeReceiver(Kind kind) throws IOException {
        this.kind = kind;
        server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/", this::handle);
        server.setExecutor(threads);
        server.start();
    }

    static Trouble status(int status, String text, String... header) {
        return exchange -> {
            if (header.length > 0) {
                exchange.getResponseHeaders().set(header[0], header[1]);
            }
            exchange.sendResponseHeaders(status, text.isEmpty() ? -1 : text.length());
            exchange.getResponseBody().write(text.getBytes(UTF_8));
        };
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + PATH;
    }

    /** Its entry in {@code router.receivers}. */
    String yaml(String name, String... more) {
        String own = switch (kind) {
            case PAGERDUTY -> "pagerduty, routingKey: " + ROUTING_KEY;
            case SLACK -> "slack";
            case WEBHOOK -> "webhook, secret: '" + SECRET + "'";
        };
        return "{name: " + name + ", url: '" + url() + "', type: " + own
                + Stream.of(more).map(key -> ", " + key).collect(joining()) + "}";
    }

    List<String> keys() {
        return accepted.stream().map(Request::key).toList();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
        assertThat(violations).as("rules of " + kind + " that were broken").isEmpty();
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            if (!exchange.getRequestURI().getPath().equals(PATH)) {
                status(404, "").answer(exchange);
                return;
            }
            byte[] bytes = exchange.getRequestBody().readAllBytes();
            JsonNode body = JsonMapper.shared().readTree(bytes);
            Request request = new Request(
                    Instant.now(),
                    switch (kind) {
                        case PAGERDUTY -> body.path("dedup_key").asString();
                        case SLACK -> body.path("text").asString();
                        case WEBHOOK -> exchange.getRequestHeaders().getFirst("webhook-id");
                    },
                    body);
            attempts.add(request);
            Trouble trouble = script.isEmpty() ? outage : script.poll();
            requireNonNullElse(trouble, (Trouble) any -> judge(exchange, request, bytes))
                    .answer(exchange);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void judge(HttpExchange exchange, Request request, byte[] bytes) throws IOException, InterruptedException {
        if (isTooFast(request.time())) {
            violations.add("too many requests");
            status(429, "", "Retry-After", "1").answer(exchange);
            return;
        }
        try {
            assertThat(exchange.getRequestHeaders().getFirst("Content-Type")).isEqualTo("application/json");
            switch (kind) {
                case PAGERDUTY -> checkEvent(request.body(), bytes);
                case SLACK -> checkBlocks(request.body());
                case WEBHOOK -> checkSignature(exchange, request.key(), bytes);
            }
        } catch (AssertionError | GeneralSecurityException e) {
            violations.add(e.getMessage());
            status(400, "invalid_payload").answer(exchange);
            return;
        }
        accepted.add(request);
        Thread.sleep(latency.toMillis());
        status(kind == Kind.PAGERDUTY ? 202 : 200, "").answer(exchange);
    }

    /** Slack takes one message a second, and tolerates a short burst. */
    private boolean isTooFast(Instant now) {
        Instant since = now.minusSeconds(kind == Kind.SLACK ? 2 : 60);
        return kind != Kind.WEBHOOK
                && accepted.stream()
                                .filter(earlier -> earlier.time().isAfter(since))
                                .count()
                        >= (kind == Kind.SLACK ? 3 : pagerDutyPerMinute);
    }

    private static void checkEvent(JsonNode event, byte[] bytes) {
        assertThat(bytes.length).isLessThan(512_000);
        assertThat(event.path("routing_key").asString()).isEqualTo(ROUTING_KEY);
        assertThat(event.path("dedup_key").asString()).hasSizeBetween(1, 255);
        assertThat(event.path("event_action").asString()).isIn("trigger", "resolve");
        if (event.path("event_action").asString().equals("trigger")) {
            assertThat(event.at("/payload/summary").asString("")).hasSizeBetween(1, 1024);
            assertThat(event.at("/payload/source").asString("")).isNotEmpty();
            assertThat(event.at("/payload/severity").asString("")).isIn("critical", "error", "warning", "info");
        }
    }

    private static void checkBlocks(JsonNode message) {
        assertThat(message.toString()).doesNotContain("<!", "<@", "<#");
        assertThat(message.path("text").asString()).hasSizeBetween(1, 4000);
        assertThat(message.path("blocks").size()).isBetween(1, 50);
        message.path("blocks")
                .valueStream()
                .filter(block -> block.has("text"))
                .forEach(block -> assertThat(block.at("/text/text").asString())
                        .hasSizeBetween(1, block.path("type").asString().equals("header") ? 150 : 3000));
    }

    private static void checkSignature(HttpExchange exchange, String id, byte[] bytes) throws GeneralSecurityException {
        long timestamp = Long.parseLong(exchange.getRequestHeaders().getFirst("webhook-timestamp"));
        assertThat(Math.abs(timestamp - Instant.now().getEpochSecond())).isLessThan(300);
        assertThat(id).doesNotContain(".");
        assertThat(bytes.length).isLessThan(20_000);
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(SIGNING_KEY, "HmacSHA256"));
        mac.update((id + "." + timestamp + ".").getBytes(UTF_8));
        assertThat(exchange.getRequestHeaders().getFirst("webhook-signature").split(" "))
                .contains("v1," + Base64.getEncoder().encodeToString(mac.doFinal(bytes)));
    }
}

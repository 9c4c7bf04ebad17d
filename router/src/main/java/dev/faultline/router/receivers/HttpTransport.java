package dev.faultline.router.receivers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.faultline.schemas.Durations;
import java.io.ByteArrayOutputStream;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;

/** The one place that decides what is worth a retry. */
public final class HttpTransport implements Transport {
    private static final Duration LONGEST_RETRY_AFTER = Duration.ofHours(1);
    private static final int LONGEST_ANSWER = 64;
    /** Other answers are not repeated, because an error page may echo the address or the key. */
    private static final Set<String> KNOWN_ANSWERS = Set.of(
            "invalid_payload",
            "invalid_blocks",
            "invalid_token",
            "action_prohibited",
            "channel_not_found",
            "channel_is_archived",
            "no_service",
            "Invalid routing key");

    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NEVER)
            .build();

    @Override
    public CompletableFuture<Outcome> send(Endpoint endpoint, Message message, Duration timeout) {
        HttpRequest.Builder request = HttpRequest.newBuilder(endpoint.address())
                .timeout(timeout)
                .header("User-Agent", "Faultline")
                .header("Content-Type", "application/json")
                .method(message.method(), HttpRequest.BodyPublishers.ofString(message.body()));
        message.headers().forEach(request::header);
        if (endpoint.authorization() != null) {
            request.header("Authorization", endpoint.authorization());
        }
        ByteArrayOutputStream answer = new ByteArrayOutputStream();
        CompletableFuture<HttpResponse<Void>> exchange = client.sendAsync(
                request.build(),
                HttpResponse.BodyHandlers.ofByteArrayConsumer(chunk -> chunk.ifPresent(
                        bytes -> answer.write(bytes, 0, Math.min(bytes.length, LONGEST_ANSWER - answer.size())))));
        // The request's own timeout ends with the headers, and a body can stall too.
        return exchange.copy()
                .orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS)
                .handle((response, error) -> {
                    if (error == null) {
                        return judge(response, answer.toString(UTF_8).strip());
                    }
                    exchange.cancel(true);
                    return new Outcome.Failed(describe(error, timeout), Duration.ZERO, false);
                });
    }

    private static Outcome judge(HttpResponse<Void> response, String answer) {
        int status = response.statusCode();
        String reason = "HTTP " + status + (KNOWN_ANSWERS.contains(answer) ? " " + answer : "");
        if (status / 100 == 2) {
            return new Outcome.Accepted(reason);
        }
        if (status == 408 || status == 429 || status >= 500) {
            Duration wait = response.headers()
                    .firstValue("Retry-After")
                    .map(value -> retryAfter(value, Instant.now()))
                    .orElse(Duration.ZERO);
            return new Outcome.Failed(reason, wait, status == 429);
        }
        return new Outcome.Refused(status / 100 == 3 ? reason + ", a redirect, which is not followed" : reason, status);
    }

    /** The header holds seconds or a date. */
    static Duration retryAfter(String value, Instant now) {
        long seconds;
        if (value.matches("\\d+")) {
            seconds = value.length() > 18 ? Long.MAX_VALUE : Long.parseLong(value);
        } else {
            try {
                seconds = DateTimeFormatter.RFC_1123_DATE_TIME
                                .parse(value, Instant::from)
                                .getEpochSecond()
                        - now.getEpochSecond();
            } catch (DateTimeException e) {
                return Duration.ZERO;
            }
        }
        return Duration.ofSeconds(Math.max(0, Math.min(seconds, LONGEST_RETRY_AFTER.toSeconds())));
    }

    /** An exception's own message may name the address, so only its type is used. */
    private static String describe(Throwable error, Duration timeout) {
        String reason = "the connection broke";
        for (Throwable cause = error; cause != null; cause = cause.getCause()) {
            if (cause instanceof HttpTimeoutException || cause instanceof TimeoutException) {
                return "no answer within " + Durations.format(timeout);
            } else if (cause instanceof SSLException) {
                return "TLS failed; its certificate must be valid for its name and trusted by the JDK";
            } else if (cause instanceof UnresolvedAddressException) {
                return "its host name does not resolve";
            } else if (cause instanceof ConnectException) {
                reason = "no connection could be made";
            }
        }
        return reason;
    }
}

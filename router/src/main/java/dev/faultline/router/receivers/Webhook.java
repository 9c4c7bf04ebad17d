package dev.faultline.router.receivers;

import static java.util.stream.Collectors.joining;

import dev.faultline.router.notices.Notice;
import dev.faultline.schemas.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Standard Webhooks. Each key gives a signature, so that keys can be rotated. */
public record Webhook(Links links, List<SigningKey> keys) implements Protocol.Watchable {
    private static final int VERSION = 1;

    record Event(int version, String type, Instant timestamp, Map<String, Object> data) {}

    @Override
    public Message write(Notice notice, Instant now) {
        Map<String, Object> data = Map.of("incident", notice.incident(), "link", links.of(notice.incident()));
        return signed(
                notice.key(), new Event(VERSION, "incident." + notice.kind().word(), notice.time(), data), now);
    }

    @Override
    public Message heartbeat(Instant now, Duration interval) {
        Map<String, Object> data = Map.of("intervalSeconds", interval.toSeconds());
        return signed("msg_watchdog_" + now.toEpochMilli(), new Event(VERSION, "watchdog.alive", now, data), now);
    }

    private Message signed(String id, Event event, Instant now) {
        String body = Json.text(event);
        long timestamp = now.getEpochSecond();
        String signatures =
                keys.stream().map(key -> key.sign(id, timestamp, body)).collect(joining(" "));
        return new Message(
                "POST",
                Map.of(
                        "webhook-id",
                        id,
                        "webhook-timestamp",
                        Long.toString(timestamp),
                        "webhook-signature",
                        signatures),
                body);
    }
}

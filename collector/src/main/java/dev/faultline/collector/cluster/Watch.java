package dev.faultline.collector.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.faultline.collector.Trees;
import dev.faultline.collector.live.Outbox;
import dev.faultline.collector.live.Sighting;
import dev.faultline.collector.live.Worker;
import dev.faultline.schemas.Durations;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Lists a resource and then watches it, for as long as it runs. */
final class Watch implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Watch.class);
    private static final int PAGE = 500;
    /** The server ends each watch after this, so a connection that says nothing for longer is dead. */
    private static final int WATCH_SECONDS = 60;

    private static final long STALLED_NANOS =
            Duration.ofSeconds(WATCH_SECONDS + 30L).toNanos();
    /** A list after a shorter break shows all that matters. In a longer one, a fault could come and go unseen. */
    private static final Duration HARMLESS_BREAK = Duration.ofMinutes(2);

    private static final long LONGEST_PAUSE_MILLIS = 8_000;

    private final Api api;
    private final Resource resource;
    private final @Nullable String namespace;
    private final Tracker tracker;
    private final Outbox outbox;
    private final CountDownLatch tried = new CountDownLatch(1);
    private final Worker worker;
    private volatile @Nullable String obstacle = "it is starting";
    private volatile boolean forbidden;
    private final AtomicLong restarts = new AtomicLong(1);
    private long restartsServed;
    private volatile @Nullable InputStream open;
    private volatile long inTouch = System.nanoTime();
    private @Nullable String version;

    /** Starts it, once the earlier watches have made their first lists or been refused. */
    Watch(Api api, Resource resource, @Nullable String namespace, Tracker tracker, Outbox outbox, List<Watch> earlier) {
        this.api = api;
        this.resource = resource;
        this.namespace = namespace;
        this.tracker = tracker;
        this.outbox = outbox;
        worker = new Worker("watch " + resource.path(namespace), () -> {
            for (Watch watch : earlier) {
                watch.tried.await();
            }
            run();
        });
    }

    Optional<String> failure() {
        return worker.failure();
    }

    Optional<String> obstacle() {
        return Optional.ofNullable(obstacle);
    }

    boolean isForbidden() {
        return forbidden;
    }

    /** Makes it list again, and send everything as if for the first time. */
    void restart() {
        restarts.incrementAndGet();
        hangUp();
    }

    void hangUpIfStalled() {
        if (System.nanoTime() - inTouch > STALLED_NANOS) {
            hangUp();
        }
    }

    @Override
    public void close() {
        worker.close();
        hangUp();
    }

    private void run() throws InterruptedException {
        long pause = 0;
        while (true) {
            String verb = version == null || restarts.get() != restartsServed ? "list" : "watch";
            try {
                if (verb.equals("list")) {
                    list();
                    pause = 0;
                } else {
                    watch();
                    pause = Math.min(pause, 100) + 100;
                }
            } catch (IOException | JacksonException e) {
                pause = Math.min(LONGEST_PAUSE_MILLIS, pause * 2 + 250);
                note(e, verb);
            }
            Thread.sleep(pause);
        }
    }

    private void note(Exception error, String verb) throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        int status = error instanceof Api.Refusal refusal ? refusal.status() : 0;
        forbidden = status == Api.Refusal.FORBIDDEN;
        if (status == Api.Refusal.GONE || String.valueOf(error.getMessage()).contains("Too large resource version")) {
            version = null;
            return;
        }
        String reason = forbidden
                ? resource.right(verb, namespace).missing()
                : error instanceof IOException && error.getMessage() != null
                        ? error.getMessage()
                        : "the connection broke";
        boolean hungUp = verb.equals("watch") && restarts.get() != restartsServed;
        if (!reason.equals(obstacle) && (forbidden || (resource == Resource.NODES && !hungUp))) {
            LOG.warn("Cannot {} {}: {}", verb, resource.path(namespace), reason);
        }
        obstacle = reason;
        if (forbidden) {
            if (verb.equals("list")) {
                restarts.incrementAndGet();
            }
            tried.countDown();
        }
    }

    private void list() throws IOException, InterruptedException {
        // A restart that is asked for from here on needs another list, since this one's first pages may be what was
        // dropped.
        long asked = restarts.get();
        Tracker.Arrival arrival = asked != restartsServed ? Tracker.Arrival.FIRST_LIST : Tracker.Arrival.LATER_LIST;
        long started = System.nanoTime();
        Duration away = Duration.ofNanos(started - inTouch);
        JsonNode metadata;
        String next = "";
        tracker.listing();
        do {
            outbox.awaitRoom();
            Api.Answer answer = api.get(resource.path(namespace) + "?limit=" + PAGE
                    + (next.isEmpty() ? "" : "&continue=" + URLEncoder.encode(next, UTF_8)));
            try (InputStream body = listenTo(answer)) {
                metadata = ListPage.read(body, item -> tracker.update(item, arrival, answer.serverTime()));
            }
            next = Trees.textOr(metadata, "continue", "");
        } while (!next.isEmpty());
        version = Optional.ofNullable(Trees.text(metadata, "resourceVersion"))
                .orElseThrow(() -> new IOException("the answer is not a Kubernetes list"));
        tracker.listed(arrival, Duration.ofNanos(System.nanoTime() - started));
        if (arrival == Tracker.Arrival.LATER_LIST && away.compareTo(HARMLESS_BREAK) > 0) {
            outbox.put(
                    "gap " + resource,
                    Sighting.gap(
                            null,
                            "the watch of " + resource.path(namespace) + " expired after " + Durations.format(away)
                                    + " out of touch; what came and went meanwhile is lost"));
        }
        restartsServed = asked;
        tried.countDown();
    }

    private void watch() throws IOException, InterruptedException {
        long before = inTouch;
        Api.Answer answer = api.get(resource.path(namespace) + "?watch=true&allowWatchBookmarks=true&timeoutSeconds="
                + WATCH_SECONDS + "&resourceVersion=" + version);
        Duration skew = Duration.between(Instant.now(), answer.serverTime());
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(listenTo(answer), UTF_8))) {
            obstacle = null;
            forbidden = false;
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                JsonNode notice = Trees.mapper().readTree(line);
                JsonNode object = notice.path("object");
                switch (Trees.textOr(notice, "type", "")) {
                    case "ERROR" -> {
                        inTouch = before;
                        throw new Api.Refusal(object.path("code").asInt(0), Trees.textOr(object, "message", ""));
                    }
                    case "DELETED" -> tracker.remove(Tracker.keyOf(object));
                    case "ADDED", "MODIFIED" ->
                        tracker.update(
                                object, Tracker.Arrival.WATCH, Instant.now().plus(skew));
                    default -> LOG.trace("Bookmark");
                }
                version = Trees.textOr(object.path("metadata"), "resourceVersion", requireNonNull(version));
                inTouch = System.nanoTime();
                before = inTouch;
            }
            inTouch = System.nanoTime();
        }
    }

    private InputStream listenTo(Api.Answer answer) {
        inTouch = System.nanoTime();
        open = answer.body();
        return answer.body();
    }

    private void hangUp() {
        InputStream stream = open;
        try {
            if (stream != null) {
                stream.close();
            }
        } catch (IOException e) {
            LOG.debug("Closing a watch failed", e);
        }
    }
}

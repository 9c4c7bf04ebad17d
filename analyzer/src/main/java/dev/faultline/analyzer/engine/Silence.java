package dev.faultline.analyzer.engine;

import static java.util.Comparator.comparing;

import dev.faultline.analyzer.signal.Finding;
import dev.faultline.analyzer.signal.Heard;
import dev.faultline.analyzer.signal.Milestone;
import dev.faultline.analyzer.signal.Span;
import dev.faultline.analyzer.signal.Subject;
import dev.faultline.schemas.observation.Place;
import dev.faultline.schemas.status.ClusterStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Notices live sources whose heartbeats have stopped. No rule can, because there is no line to match. */
record Silence(Knowledge knowledge) {
    private static final String CAUSE = "monitor.source-silent";
    /** Several missed heartbeats. The cause's hold comes on top, counted from the last one heard. */
    private static final long SILENT_MILLIS = 45_000;
    /** After Kafka or the analyzer was down, collectors need time to reconnect and catch up. */
    private static final long GRACE_MILLIS = Duration.ofMinutes(2).toMillis();

    private static final int MOST_SOURCES = 500;

    void notice(long now, long awake) {
        for (Heard source : knowledge.liveSources()) {
            if (now - source.last() < SILENT_MILLIS || now - awake < GRACE_MILLIS) {
                continue;
            }
            Finding finding = findingOf(source);
            Finding known = knowledge.finding(finding.key());
            boolean noticed = known != null && known.last() >= source.last();
            if (isOnRemovedNode(source)) {
                knowledge.forgetSource(source.channel());
            } else if (!noticed) {
                knowledge.add(finding, now);
            }
        }
    }

    ClusterStatus status(String cluster, long now) {
        List<ClusterStatus.Source> sources = knowledge.liveSources().stream()
                .filter(source -> !isDismissed(source))
                .map(source -> new ClusterStatus.Source(
                        source.channel().source(),
                        source.node(),
                        Instant.ofEpochMilli(source.last()),
                        now - source.last() >= SILENT_MILLIS))
                .sorted(comparing((ClusterStatus.Source source) -> !source.silent())
                        .thenComparing(ClusterStatus.Source::name))
                .toList();
        int silent = (int) sources.stream().filter(ClusterStatus.Source::silent).count();
        return new ClusterStatus(
                ClusterStatus.VERSION,
                cluster,
                Instant.ofEpochMilli(now),
                sources.stream().limit(MOST_SOURCES).toList(),
                sources.size(),
                silent);
    }

    /** What it heard is kept all the same, because other incidents have closed on the strength of it. */
    private boolean isDismissed(Heard source) {
        Finding known = knowledge.finding(findingOf(source).key());
        return known != null
                && known.dismissal() != null
                && known.dismissal().time().toEpochMilli() >= source.last();
    }

    private boolean isOnRemovedNode(Heard source) {
        Subject node = Subject.node(source.node());
        Long removed = knowledge.passed(node, List.of(Milestone.GONE)).floor(Long.MAX_VALUE);
        boolean unlisted = source.node() != null && knowledge.absent(node).higher(source.last()) != null;
        return unlisted
                || (removed != null
                        && knowledge.passed(node, List.of(Milestone.SEEN)).higher(removed) == null);
    }

    private static Finding findingOf(Heard source) {
        String name = source.channel().source();
        Span span = new Span(
                source.last(),
                source.last(),
                1,
                "no heartbeat since " + Instant.ofEpochMilli(source.last()),
                Map.of("source", name),
                source.last(),
                null);
        return new Finding(
                "heartbeats",
                CAUSE,
                Place.ofNode(source.node()),
                List.of(),
                source.channel(),
                Finding.Nature.STATE,
                false,
                Subject.source(name),
                null,
                null,
                List.of(span),
                null);
    }
}

package dev.faultline.bench.drills;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;

import dev.faultline.bench.traffic.Line;
import dev.faultline.bench.traffic.Traffic;
import dev.faultline.schemas.kafka.Offsets;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;

/**
 * The observation topic as it is after an hour with collectors and no analyzer: lines and heartbeats, and no ticks. To
 * get an hour of append times in seconds, the topic takes the writer's timestamps until the hour is written.
 */
final class Backlog {
    static final String CLUSTER = "backlog";
    private static final Duration HOUR = Duration.ofHours(1);
    private static final long HEARTBEAT_MILLIS = 10_000;
    private static final int PARTITIONS = 4;
    private static final int HEALTHY_NODES = 4;

    private Backlog() {}

    /** The topic must not exist yet. Returns the number of lines. */
    static long write(Probe probe, Sender sender, Story story, long seed, int linesPerSecond) {
        String topic = Probe.TOPICS.observations();
        probe.create(new NewTopic(topic, PARTITIONS, (short) Quorum.SIZE));
        long start = System.currentTimeMillis() - HOUR.toMillis();
        Deque<Line> faulty = new ArrayDeque<>(story.lines(start, HOUR.minusSeconds(30)));
        List<String> nodes = Stream.concat(faulty.stream().map(Line::node), Traffic.nodes(0, HEALTHY_NODES).stream())
                .distinct()
                .toList();
        Traffic chatter = new Traffic(seed, HEALTHY_NODES, linesPerSecond, start, List.of());
        Line healthy = chatter.next();
        long sequence = 0;
        for (long time = start; time <= start + HOUR.toMillis(); time += HEARTBEAT_MILLIS) {
            List<Line> due = new ArrayList<>();
            while (!faulty.isEmpty() && faulty.element().time() <= time) {
                due.add(faulty.remove());
            }
            for (; healthy.time() <= time; healthy = chatter.next()) {
                due.add(healthy);
            }
            due.sort(comparingLong(Line::time));
            for (Line line : due) {
                sender.observe(line.time(), line.observation(CLUSTER, ++sequence, Duration.ZERO));
            }
            for (String node : nodes) {
                sender.observe(time, Line.heartbeat(CLUSTER, node, Duration.ofMillis(time - start)));
            }
        }
        sender.flush();
        useAppendTime(probe.admin(), new ConfigResource(ConfigResource.Type.TOPIC, topic));
        return sequence;
    }

    private static void useAppendTime(Admin admin, ConfigResource topic) {
        ConfigEntry wanted = new ConfigEntry(TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG, "LogAppendTime");
        Patience.until("the topic to use the broker's time", () -> {
            Offsets.await(admin.incrementalAlterConfigs(
                            Map.of(topic, List.of(new AlterConfigOp(wanted, AlterConfigOp.OpType.SET))))
                    .all());
            return requireNonNull(
                            Offsets.await(admin.describeConfigs(List.of(topic)).all())
                                    .get(topic))
                    .get(wanted.name())
                    .value()
                    .equals(wanted.value());
        });
    }
}

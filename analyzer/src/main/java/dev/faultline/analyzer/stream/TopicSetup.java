package dev.faultline.analyzer.stream;

import static java.util.Objects.requireNonNull;

import dev.faultline.schemas.Topics;
import dev.faultline.schemas.kafka.Offsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.slf4j.LoggerFactory;

/** Creates a pipeline's topics, and refuses existing ones whose settings would make the results wrong. */
public final class TopicSetup {
    private static final String HOUR = Long.toString(Duration.ofHours(1).toMillis());
    private static final String WEEK = Long.toString(Duration.ofDays(7).toMillis());
    private static final String MONTH = Long.toString(Duration.ofDays(30).toMillis());
    private static final int MOST_REPLICAS = 3;
    private static final int MOST_ATTEMPTS = 600;
    private static final Duration PAUSE = Duration.ofMillis(50);

    private TopicSetup() {}

    /** Returns the number of replicas that suits the cluster. {@code partitions} is for a new observation topic. */
    public static int ensure(Admin admin, Topics topics, int partitions) {
        int replicas = Math.min(
                MOST_REPLICAS, Offsets.await(admin.describeCluster().nodes()).size());
        int few = Math.min(partitions, 2);
        List<NewTopic> wanted = List.of(
                new NewTopic(topics.observations(), partitions, (short) replicas)
                        .configs(Map.of(
                                TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG,
                                "LogAppendTime",
                                TopicConfig.RETENTION_MS_CONFIG,
                                WEEK)),
                new NewTopic(topics.signals(), few, (short) replicas)
                        .configs(Map.of(TopicConfig.RETENTION_MS_CONFIG, WEEK)),
                new NewTopic(topics.incidents(), few, (short) replicas)
                        .configs(Map.of(
                                TopicConfig.CLEANUP_POLICY_CONFIG,
                                "compact",
                                TopicConfig.MIN_COMPACTION_LAG_MS_CONFIG,
                                WEEK,
                                TopicConfig.RETENTION_MS_CONFIG,
                                "-1")),
                new NewTopic(topics.status(), 1, (short) replicas)
                        .configs(Map.of(
                                TopicConfig.CLEANUP_POLICY_CONFIG, "compact", TopicConfig.SEGMENT_MS_CONFIG, HOUR)),
                new NewTopic(topics.deadLetters(), 1, (short) replicas)
                        .configs(Map.of(TopicConfig.RETENTION_MS_CONFIG, MONTH)));
        Set<String> existing = Offsets.await(admin.listTopics().names());
        List<NewTopic> missing = wanted.stream()
                .filter(topic -> !existing.contains(topic.name()))
                .toList();
        admin.createTopics(missing).values().values().forEach(TopicSetup::awaitCreation);
        verify(admin, topics, existing);
        missing.forEach(topic -> awaitLeaders(admin, topic.name()));
        return replicas;
    }

    /** Checks the settings of those of the pipeline's topics that exist. */
    public static void verify(Admin admin, Topics topics, Set<String> existing) {
        if (existing.contains(topics.observations())) {
            require(admin, topics.observations(), TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG, "LogAppendTime");
        }
        if (existing.contains(topics.incidents())) {
            require(admin, topics.incidents(), TopicConfig.CLEANUP_POLICY_CONFIG, "compact");
        }
    }

    /** Removes a throwaway pipeline's topics, changelogs included. */
    public static void remove(Admin admin, Topics topics) {
        List<String> own = Offsets.await(admin.listTopics().names()).stream()
                .filter(name -> name.startsWith(topics.prefix() + "."))
                .toList();
        Offsets.await(admin.deleteTopics(own).all());
    }

    private static void awaitCreation(KafkaFuture<Void> creation) {
        try {
            Offsets.await(creation);
        } catch (TopicExistsException e) {
            LoggerFactory.getLogger(TopicSetup.class).debug("Another instance was first", e);
        }
    }

    /** A broker learns of a new topic after its creator does, and only a leader that is ready tells its offsets. */
    private static void awaitLeaders(Admin admin, String topic) {
        for (int attempt = 1; ; attempt++) {
            try {
                Offsets.ends(admin, topic);
                return;
            } catch (UnknownTopicOrPartitionException e) {
                if (attempt == MOST_ATTEMPTS) {
                    throw e;
                }
                LockSupport.parkNanos(PAUSE.toNanos());
            }
        }
    }

    private static void require(Admin admin, String topic, String setting, String value) {
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        ConfigEntry entry = requireNonNull(
                        Offsets.await(admin.describeConfigs(List.of(resource)).all())
                                .get(resource))
                .get(setting);
        if (entry != null && entry.value() != null && !entry.value().contains(value)) {
            throw new KafkaException("the topic " + topic + " has " + setting + "=" + entry.value() + " but needs "
                    + value + "; change it with: kafka-configs.sh --alter --topic " + topic + " --add-config " + setting
                    + "=" + value);
        }
    }
}

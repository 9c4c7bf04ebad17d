package dev.faultline.bench.drills;

import static java.util.stream.Collectors.joining;

import dev.faultline.bench.Workspace;
import dev.faultline.schemas.kafka.Connection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.Uuid;

/** Three brokers on loopback, each a controller too. Every timeout that bears on a failover is Kafka's default. */
record Quorum(Connection connection, List<Child> brokers) {
    static final int SIZE = 3;

    private static final String SETTINGS = """
        process.roles=broker,controller
        controller.listener.names=CONTROLLER
        auto.create.topics.enable=false
        min.insync.replicas=2
        offsets.topic.num.partitions=3
        transaction.state.log.num.partitions=3
        num.network.threads=1
        num.io.threads=3
        log.cleaner.dedupe.buffer.size=8388608
        """;

    static Quorum start(Workspace workspace) throws IOException {
        List<String> addresses = addresses();
        List<String> controllers = addresses();
        String voters = IntStream.range(0, SIZE)
                .mapToObj(id -> id + "@" + controllers.get(id))
                .collect(joining(","));
        String cluster = Uuid.randomUuid().toString();
        List<Child> brokers = new ArrayList<>();
        for (int id = 0; id < SIZE; id++) {
            String name = "broker-" + id;
            Path file = Files.write(
                    workspace.path(name + ".properties"),
                    List.of(
                            SETTINGS,
                            "node.id=" + id,
                            "log.dirs=" + name,
                            "controller.quorum.voters=" + voters,
                            "listeners=PLAINTEXT://" + addresses.get(id) + ",CONTROLLER://" + controllers.get(id),
                            "advertised.listeners=PLAINTEXT://" + addresses.get(id)));
            brokers.add(new Child(
                    workspace,
                    name,
                    workspace.java(
                            List.of("-Xmx384m", "-XX:TieredStopAtLevel=1"), Broker.class, cluster, file.toString())));
        }
        return new Quorum(Connection.plain(String.join(",", addresses)), List.copyOf(brokers));
    }

    private static List<String> addresses() {
        return Stream.generate(() -> Ports.HOST + ":" + Ports.free())
                .limit(SIZE)
                .toList();
    }
}

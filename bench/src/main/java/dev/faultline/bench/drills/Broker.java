package dev.faultline.bench.drills;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;

/** The main class of one broker and controller. Its arguments are the cluster's id and a file of properties. */
public final class Broker {
    private Broker() {}

    public static void main(String[] arguments) throws Exception {
        Properties properties = Utils.loadProps(arguments[1]);
        String logs = properties.getProperty("log.dirs");
        if (!Files.exists(Path.of(logs, "meta.properties"))) {
            new Formatter()
                    .setPrintStream(System.out)
                    .setClusterId(arguments[0])
                    .setNodeId(Integer.parseInt(properties.getProperty("node.id")))
                    .setControllerListenerName("CONTROLLER")
                    .setMetadataLogDirectory(logs)
                    .setDirectories(List.of(logs))
                    .setReleaseVersion(MetadataVersion.LATEST_PRODUCTION)
                    .run();
        }
        KafkaRaftServer server = new KafkaRaftServer(KafkaConfig.fromProps(properties, false), Time.SYSTEM);
        server.startup();
        server.awaitShutdown();
    }
}

package dev.faultline.cli.roles;

import dev.faultline.cli.Console;
import dev.faultline.cli.service.Lifetime;
import dev.faultline.schemas.Topics;
import dev.faultline.schemas.kafka.Connection;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.file.Path;

/**
 * What the process offers its roles.
 *
 * @param replicas the replication factor that suits this Kafka
 */
public record Host(
        Lifetime lifetime,
        Connection kafka,
        Topics topics,
        int replicas,
        Path dataFolder,
        MeterRegistry meters,
        Console console) {}

package dev.faultline.analyzer.stream;

import static org.assertj.core.api.Assertions.assertThat;

import dev.faultline.schemas.Topics;
import dev.faultline.schemas.kafka.Connection;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.streams.StreamsConfig;
import org.junit.jupiter.api.Test;

class AnalyzerServiceTest {
    @Test
    void aRebalanceWaitsForASilentBrokerAsLongAsOneRequestMayUnlessToldOtherwise() {
        assertThat(adminTimeout(Map.of())).isEqualTo(10_000);
        assertThat(adminTimeout(Map.of("request.timeout.ms", "45000"))).isEqualTo(45_000);
        assertThat(adminTimeout(Map.of("default.api.timeout.ms", "90000"))).isEqualTo(90_000);
    }

    private static int adminTimeout(Map<String, String> given) {
        AnalyzerService.Settings settings = new AnalyzerService.Settings(
                new Connection("unused:9092", given), Topics.LIVE, Path.of("state"), 1, Duration.ofSeconds(1));
        return new AdminClientConfig(new StreamsConfig(AnalyzerService.properties(settings)).getAdminConfigs("test"))
                .getInt(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG);
    }
}

package dev.faultline.cli.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.faultline.schemas.incident.Incident;
import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryRoleTest {
    @Test
    void anIncidentIsRecordedWatchedAndResolvedThroughTheAnalyzer(@TempDir Path folder) throws IOException {
        String url = "http://127.0.0.1:" + freePort();
        Path configuration = Files.writeString(
                folder.resolve("faultline.yaml"),
                "history: {listen: '%s', retention: forever}".formatted(url.substring(7)));
        var soon = await().atMost(Duration.ofSeconds(90));

        try (Call service = Call.start(
                "run",
                "--role",
                "analyzer,history",
                "--config",
                configuration,
                "--data-dir",
                folder,
                "--kafka-port",
                0,
                "--partitions",
                1,
                "--health-listen",
                "127.0.0.1:0",
                "-o",
                "json",
                "--input",
                "../examples/calico-unauthorized")) {
            soon.untilAsserted(() -> assertThat(Call.incidents("incidents", "export", "--url", url))
                    .hasSize(2));
            List<Incident> open = Call.incidents("incidents", "export", "--data-dir", folder);

            try (Call watch = Call.start("incidents", "watch", "--url", url)) {
                soon.until(() -> watch.err().toString().contains("Watching"));
                Call.output(
                        "incidents",
                        "resolve",
                        open.get(0).id(),
                        "--reason",
                        "node replaced",
                        "--url",
                        url,
                        "--wait",
                        "90s");
                Call.output(
                        "incidents",
                        "resolve",
                        open.get(1).id(),
                        "--reason",
                        "provider removed",
                        "--data-dir",
                        folder,
                        "--wait",
                        "90s");

                soon.untilAsserted(
                        () -> assertThat(watch.out().toString().lines().skip(1).map(line -> line.split(" +")[3]))
                                .containsExactly("open", "open", "resolved", "resolved"));
            }
            // The service prints what it reads from the incident topic, as any other consumer would see it.
            soon.untilAsserted(
                    () -> assertThat(service.out().toString()).contains("node replaced", "provider removed"));
        }
        assertThat(Call.refusal("incidents", "list", "--url", url)).contains("no answer from " + url);
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0)) {
            return socket.getLocalPort();
        }
    }
}

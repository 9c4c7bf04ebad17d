package dev.faultline.collector.shipper;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.faultline.collector.Read;
import dev.faultline.schemas.observation.Body;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShippedRecordsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"@timestamp\":1773134047.0,\"_HOSTNAME\":\"Worker-1\",\"SYSLOG_IDENTIFIER\":\"kubelet\",\"MESSAGE\":\"disk is full\"}",
                "{\"@timestamp\":\"2026-03-10T09:14:07.000000Z\",\"hostname\":\"worker-1\",\"syslog_identifier\":\"kubelet\",\"message\":\"disk is full\"}",
                "{\"timestamp\":\"2026-03-10T09:14:07Z\",\"host\":\"worker-1\",\"source_type\":\"journald\",\"_COMM\":\"kubelet\",\"message\":\"disk is full\"}",
                """
        {"resourceLogs":[{"resource":{},"scopeLogs":[{"logRecords":[{"timeUnixNano":"1773134047000000000","body":{"kvlistValue":{"values":[
          {"key":"_HOSTNAME","value":{"stringValue":"worker-1"}},{"key":"SYSLOG_IDENTIFIER","value":{"stringValue":"kubelet"}},
          {"key":"MESSAGE","value":{"stringValue":"disk is full"}}]}}}]}]}]}"""
            })
    void everyShipperGivesTheSameLine(String json) {
        assertThat(ShippedRecords.read(json.getBytes(UTF_8), null, Read.NOW))
                .containsExactly(new ShippedRecords.Line(
                        "worker-1",
                        Instant.parse("2026-03-10T09:14:07Z"),
                        new Body.Log("kubelet", null, "disk is full")));
    }

    @Test
    void aChosenFieldNamesTheNode() {
        byte[] json = "{\"host\":\"ip-10-0-0-1\",\"node\":\"worker-1\",\"message\":\"m\"}".getBytes(UTF_8);

        assertThat(ShippedRecords.read(json, "node", Read.NOW).get(0).node()).isEqualTo("worker-1");
    }
}

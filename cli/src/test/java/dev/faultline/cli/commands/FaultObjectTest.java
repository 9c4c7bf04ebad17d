package dev.faultline.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.faultline.cli.Invocation;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FaultObjectTest {
    private static final String NODES = """
            {"kind": "Node", "metadata": {"name": "worker-1"}, "status": {"addresses": [{"type": "InternalIP", "address": "10.0.0.2"}]}}
            {"kind": "Node", "metadata": {"name": "worker-2"}, "status": {"addresses": [{"type": "InternalIP", "address": "10.0.0.21"}]}}
            """;

    @ParameterizedTest
    @CsvSource({"10.0.0.21,worker-2", "10.0.0.2,worker-1", "10.0.0.9,"})
    void aKubeletThatIsKnownOnlyByItsAddressIsNamedFromTheNodes(String address, String node) {
        String error =
                "Error from server: Get \"https://%1$s:10250/containerLogs/shop/web-0/web\": dial tcp %1$s:10250: i/o timeout\n";

        assertThat(Invocation.withInput(error.formatted(address) + NODES, "analyze", "--output", "json", "-")
                        .incidents())
                .extracting(incident -> incident.faultObject() == null
                        ? null
                        : incident.faultObject().name())
                .containsExactly(node);
    }
}

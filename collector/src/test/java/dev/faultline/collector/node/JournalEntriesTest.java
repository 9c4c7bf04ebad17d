package dev.faultline.collector.node;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class JournalEntriesTest {
    private final ByteArrayOutputStream export = new ByteArrayOutputStream();

    @Test
    void readsTextBinaryAndRepeatedFields() throws IOException {
        text("__CURSOR=s=1;i=1\nMESSAGE=größe=1\nMESSAGE=again\nPRIORITY=3\nPRIORITY=6\n\n__CURSOR=s=1;i=2\n");
        binary("one\n\n\u001b[31mtwo\u001b[0m");
        text("PRIORITY=4\n\n");

        assertThat(entries())
                .extracting(JsonNode::toString)
                .containsExactly(
                        "{\"__CURSOR\":\"s=1;i=1\",\"MESSAGE\":\"größe=1 again\",\"PRIORITY\":\"3\"}",
                        "{\"__CURSOR\":\"s=1;i=2\",\"MESSAGE\":\"one\\n\\ntwo\",\"PRIORITY\":\"4\"}");
    }

    @Test
    void aHugeMessageIsCutAndTheNextIsWhole() throws IOException {
        text("MESSAGE=" + "a".repeat(1 << 20) + "\n\n");
        binary("b\n".repeat(1 << 20));
        text("\nMESSAGE=next\n\n");

        assertThat(entries())
                .extracting(entry -> entry.path("MESSAGE").asString())
                .containsExactly(
                        "a".repeat(JournalEntries.LONGEST_FIELD - "MESSAGE=".length()),
                        "b\n".repeat(JournalEntries.LONGEST_FIELD / 2),
                        "next");
    }

    @Test
    void anEntryThatIsCutOffAnywhereIsLeftOut() throws IOException {
        text("MESSAGE=whole\n\n");
        int first = export.size();
        text("__CURSOR=s=1;i=2\n");
        binary("half\n");
        byte[] all = export.toByteArray();

        for (int length = first; length <= all.length; length++) {
            export.reset();
            export.write(all, 0, length);
            assertThat(entries()).extracting(JsonNode::toString).containsExactly("{\"MESSAGE\":\"whole\"}");
        }
    }

    private void text(String text) {
        export.writeBytes(text.getBytes(UTF_8));
    }

    private void binary(String message) {
        text("MESSAGE\n");
        export.writeBytes(ByteBuffer.allocate(Long.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(message.getBytes(UTF_8).length)
                .array());
        text(message + "\n");
    }

    private List<JsonNode> entries() throws IOException {
        JournalEntries reader = new JournalEntries(new ByteArrayInputStream(export.toByteArray()));
        List<JsonNode> all = new ArrayList<>();
        for (List<JsonNode> some = reader.read(); !some.isEmpty(); some = reader.read()) {
            all.addAll(some);
        }
        return all;
    }
}

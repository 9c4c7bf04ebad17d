package dev.faultline.collector.node;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalTest {
    @Test
    void aFolderWithNoJournalInItWasNeverWritten(@TempDir Path host) throws IOException {
        Files.createDirectories(host.resolve("var/log/journal/remote"));
        Path live = Files.createFile(Files.createDirectories(host.resolve("run/log/journal/0123abcd"))
                .resolve("system.journal"));

        assertThat(Journal.lastWritten(host.resolve("var/log/journal"))).isZero();
        assertThat(Journal.lastWritten(host.resolve("run/log/journal")))
                .isEqualTo(Files.getLastModifiedTime(live).toMillis());
    }
}

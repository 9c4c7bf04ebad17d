package dev.faultline.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.faultline.history.store.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteHistoryTest extends StoreContract {
    @Override
    Location location(Path folder) {
        return Location.Sqlite.in(folder);
    }

    @Override
    String url(Location location) {
        return "jdbc:sqlite:" + ((Location.Sqlite) location).file().toUri();
    }

    @Override
    void destroy(Location location) throws IOException {
        Files.delete(((Location.Sqlite) location).file());
    }

    @Test
    void aFileThatIsNoDatabaseIsNamedAndLeftAlone(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("history.db"), "notes ".repeat(100));

        try (Fixture broken = new Fixture(new Location.Sqlite(file))) {
            assertThatThrownBy(broken.history::lastChange)
                    .hasMessageContainingAll(file.toString(), "move the file away");
        }
        assertThat(file).hasContent("notes ".repeat(100));
    }
}

package dev.faultline.history.store;

import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Where the history is kept. Its string form holds no secret. */
public sealed interface Location {
    record Sqlite(Path file) implements Location {
        public static Sqlite in(Path dataFolder) {
            return new Sqlite(dataFolder.resolve("history").resolve("history.db"));
        }

        @Override
        public String toString() {
            return file.toString();
        }
    }

    record Postgres(
            String url, @Nullable String username, @Nullable String password) implements Location {
        /** Whether the driver can make sense of the URL. */
        public static boolean accepts(String url) {
            try {
                return DriverManager.getDriver(url) != null;
            } catch (SQLException e) {
                return false;
            }
        }

        @Override
        public String toString() {
            return url.replaceFirst("\\?.*", "");
        }
    }
}

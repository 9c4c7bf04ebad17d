package dev.faultline.history.store;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.nio.file.Path;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;

/** Connection settings for each kind of database. */
final class Pools {
    private static final int CONNECTIONS = 6;

    private Pools() {}

    static HikariDataSource open(Location location) {
        HikariConfig pool = new HikariConfig();
        pool.setMaximumPoolSize(CONNECTIONS);
        pool.setMinimumIdle(1);
        pool.setConnectionTimeout(3_000);
        pool.setValidationTimeout(1_000);
        pool.setInitializationFailTimeout(-1);
        if (location instanceof Location.Sqlite sqlite) {
            pool.setDataSource(sqlite(sqlite.file()));
        } else if (location instanceof Location.Postgres postgres) {
            pool.setJdbcUrl(postgres.url());
            pool.setUsername(postgres.username());
            pool.setPassword(postgres.password());
            pool.addDataSourceProperty("ApplicationName", "faultline");
            pool.addDataSourceProperty("connectTimeout", "3");
            pool.addDataSourceProperty("socketTimeout", "120");
            pool.addDataSourceProperty("reWriteBatchedInserts", "true");
            // The best plan depends on how rare a filter's value is, so plans must not be reused.
            pool.addDataSourceProperty("prepareThreshold", "0");
        }
        return new HikariDataSource(pool);
    }

    private static SQLiteDataSource sqlite(Path file) {
        SQLiteConfig config = new SQLiteConfig();
        config.setJournalMode(SQLiteConfig.JournalMode.WAL);
        config.setTransactionMode(SQLiteConfig.TransactionMode.IMMEDIATE);
        config.setBusyTimeout(30_000);
        config.setCacheSize(-8_000);
        config.setGetGeneratedKeys(false);
        config.enforceForeignKeys(true);
        SQLiteDataSource source = new SQLiteDataSource(config);
        source.setUrl("jdbc:sqlite:" + file.toUri().toASCIIString());
        return source;
    }
}

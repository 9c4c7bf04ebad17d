package dev.faultline.bench.collectors;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.faultline.bench.Workspace;
import dev.faultline.bench.traffic.Line;
import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;

/** A node's log, which the benchmark writes and a collector follows. */
sealed interface NodeLog extends Closeable {
    /** The keys of {@code nodeCollector} that make a collector follow it. */
    String settings();

    void write(Line line) throws IOException;

    void flush() throws IOException;

    /** Real journal files, written and rotated by systemd-journal-remote. */
    final class Journal implements NodeLog {
        private static final String PROGRAM =
                System.getenv().getOrDefault("JOURNAL_REMOTE", "/lib/systemd/systemd-journal-remote");

        private final Path folder;
        private final Process process;
        private final Writer entries;
        private long monotonic;

        Journal(Workspace workspace, String name) throws IOException {
            if (!Files.isExecutable(Path.of(PROGRAM))) {
                throw new IOException(
                        PROGRAM + " is missing; install systemd-journal-remote, or set JOURNAL_REMOTE to its path");
            }
            folder = Files.createDirectories(workspace.path(name + "-journal"));
            process = workspace.start(
                    name + "-writer",
                    new ProcessBuilder(
                            PROGRAM,
                            "--split-mode=none",
                            "-o",
                            folder.resolve("node.journal").toString(),
                            "-"));
            entries = process.outputWriter(UTF_8);
        }

        @Override
        public String settings() {
            return "journalDirectory: '" + folder + "'";
        }

        @Override
        public void write(Line line) throws IOException {
            entries.write("__REALTIME_TIMESTAMP=" + line.time() * 1000 + "\n__MONOTONIC_TIMESTAMP=" + ++monotonic
                    + "\n_BOOT_ID=" + "1".repeat(32) + "\nPRIORITY=6\n_SYSTEMD_UNIT=kubelet.service\nSYSLOG_IDENTIFIER="
                    + line.program() + "\nMESSAGE=" + line.message() + "\n\n");
        }

        @Override
        public void flush() throws IOException {
            entries.flush();
        }

        @Override
        public void close() throws IOException {
            entries.close();
            process.onExit().join();
        }
    }

    /** A plain file, renamed and begun anew each time that it reaches 100 MB. */
    final class File implements NodeLog {
        private static final long LARGEST = 100L << 20;

        private final Path path;
        private Writer lines;
        private int rotations;

        File(Workspace workspace, String name) throws IOException {
            path = Files.createDirectories(workspace.path(name + "-logs")).resolve("kubelet.log");
            lines = Files.newBufferedWriter(path);
        }

        @Override
        public String settings() {
            return "journal: false, files: ['" + path + "']";
        }

        @Override
        public void write(Line line) throws IOException {
            lines.write(line.message());
            lines.write('\n');
        }

        @Override
        public void flush() throws IOException {
            lines.flush();
            if (Files.size(path) > LARGEST) {
                lines.close();
                Files.move(path, path.resolveSibling("kubelet.log." + ++rotations));
                lines = Files.newBufferedWriter(path);
            }
        }

        @Override
        public void close() throws IOException {
            lines.close();
        }
    }
}

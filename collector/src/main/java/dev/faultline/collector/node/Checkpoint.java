package dev.faultline.collector.node;

import static java.util.Objects.requireNonNull;

import dev.faultline.schemas.Json;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Optional;

/** Where a source had got to when Kafka last acknowledged it. It is replaced in one step, so a crash leaves the old or the new. */
public record Checkpoint(Path file) {
    private static final int VERSION = 1;

    private record Stored(int version, String position) {}

    /** @throws IOException if it is damaged */
    Optional<String> read() throws IOException {
        if (!Files.exists(file)) {
            return Optional.empty();
        }
        Stored stored;
        try {
            stored = Json.read(Files.readAllBytes(file), Stored.class);
        } catch (IllegalArgumentException e) {
            throw new IOException(file + " is damaged", e);
        }
        if (stored.version() > VERSION) {
            throw new IllegalStateException(
                    file + " has format " + stored.version() + ", which a newer Faultline wrote");
        }
        return Optional.ofNullable(stored.position());
    }

    void write(String position) throws IOException {
        Path next = file.resolveSibling(file.getFileName() + ".next");
        Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
        try (FileChannel channel = FileChannel.open(
                next, StandardOpenOption.CREATE, StandardOpenOption.WRITE, StandardOpenOption.TRUNCATE_EXISTING)) {
            channel.write(ByteBuffer.wrap(Json.bytes(new Stored(VERSION, position))));
            channel.force(false);
        }
        Files.move(next, file, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
    }
}

package dev.faultline.bench.stream;

import dev.faultline.schemas.Topics;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * Observations that are made before they are timed, since making one costs as much as analyzing it, on the same cores.
 * They wait in a file: in the heap, they would stop the sender for seconds at each full collection.
 */
final class Recording implements AutoCloseable {
    private static final int BUFFER_BYTES = 1 << 16;

    private final Path file;
    private final DataInputStream input;
    private long remaining;

    private Recording(Path file, long count) throws IOException {
        this.file = file;
        remaining = count;
        input = new DataInputStream(new BufferedInputStream(Files.newInputStream(file), BUFFER_BYTES));
    }

    static Recording of(Path file, long count, Supplier<ProducerRecord<String, byte[]>> records) throws IOException {
        try (FileOutputStream stream = new FileOutputStream(file.toFile())) {
            DataOutputStream output = new DataOutputStream(new BufferedOutputStream(stream, BUFFER_BYTES));
            for (long i = 0; i < count; i++) {
                ProducerRecord<String, byte[]> record = records.get();
                output.writeUTF(record.key());
                output.writeInt(record.value().length);
                output.write(record.value());
            }
            output.flush();
            stream.getFD().sync();
        }
        return new Recording(file, count);
    }

    boolean hasNext() {
        return remaining > 0;
    }

    ProducerRecord<String, byte[]> next() throws IOException {
        remaining--;
        String key = input.readUTF();
        byte[] value = new byte[input.readInt()];
        input.readFully(value);
        return new ProducerRecord<>(Topics.LIVE.observations(), key, value);
    }

    @Override
    public void close() throws IOException {
        input.close();
        Files.delete(file);
    }
}

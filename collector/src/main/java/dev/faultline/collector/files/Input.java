package dev.faultline.collector.files;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;

/** A file that can be read twice. */
public record Input(String name, long size, Opener opener) {
    public interface Opener {
        InputStream open() throws IOException;
    }

    public static Input of(String name, byte[] content) {
        return new Input(name, content.length, () -> new ByteArrayInputStream(content));
    }
}

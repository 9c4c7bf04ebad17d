package dev.faultline.collector.files;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The files behind the paths that a user gave. Pipes are copied to private temporary files until it is closed. */
public final class Inputs implements AutoCloseable {
    private final List<Input> files = new ArrayList<>();
    private final List<String> skipped = new ArrayList<>();
    private final Set<Path> seen = new HashSet<>();
    private final List<Path> copies = new ArrayList<>();

    private Inputs() {}

    /** A path of {@code -} stands for the stream. */
    public static Inputs of(List<String> paths, InputStream standardInput) {
        Inputs inputs = new Inputs();
        for (String name : new LinkedHashSet<>(paths)) {
            try {
                inputs.add(name, standardInput);
            } catch (IOException e) {
                inputs.close();
                throw InputException.of(name, e);
            } catch (InvalidPathException e) {
                inputs.close();
                throw new InputException(name, "not a usable path: " + e.getReason());
            }
        }
        return inputs;
    }

    public List<Input> files() {
        return files;
    }

    public long size() {
        return files.stream().mapToLong(Input::size).sum();
    }

    /** What was found inside folders but cannot be read, each with the reason. */
    public List<String> skipped() {
        return skipped;
    }

    @Override
    public void close() {
        copies.forEach(copy -> copy.toFile().delete());
    }

    private void add(String name, InputStream standardInput) throws IOException {
        if (name.equals("-")) {
            copy("stdin", standardInput);
            return;
        }
        Path path = Path.of(name);
        if (name.isEmpty()) {
            throw new NoSuchFileException(name);
        } else if (Files.isDirectory(path)) {
            addFolder(path);
        } else if (Files.isRegularFile(path)) {
            addFile(path);
        } else {
            try (InputStream pipe = Files.newInputStream(path)) {
                copy(name, pipe);
            }
        }
    }

    private void addFolder(Path folder) throws IOException {
        if (!seen.add(folder.toRealPath())) {
            return;
        }
        List<Path> children;
        try (Stream<Path> listing = Files.list(folder)) {
            children = listing.sorted().toList();
        }
        for (Path child : children) {
            try {
                if (Files.isRegularFile(child)) {
                    addFile(child);
                } else if (!Files.isDirectory(child)) {
                    skipped.add(child + ": skipped, because it is not a regular file");
                } else if (!child.endsWith(".git")) {
                    addFolder(child);
                }
            } catch (IOException e) {
                skipped.add(
                        requireNonNull(InputException.of(child.toString(), e).getMessage()));
            }
        }
    }

    private void addFile(Path file) throws IOException {
        if (!Files.isReadable(file)) {
            throw new AccessDeniedException(file.toString());
        }
        if (seen.add(file.toRealPath())) {
            files.add(new Input(file.toString(), Files.size(file), () -> Files.newInputStream(file)));
        }
    }

    private void copy(String name, InputStream stream) throws IOException {
        Path copy = Files.createTempFile("faultline-", ".input");
        copy.toFile().deleteOnExit();
        copies.add(copy);
        try (OutputStream out = Files.newOutputStream(copy)) {
            stream.transferTo(out);
        }
        files.add(new Input(name, Files.size(copy), () -> Files.newInputStream(copy)));
    }
}

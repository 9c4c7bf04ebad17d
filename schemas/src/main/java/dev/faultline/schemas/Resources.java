package dev.faultline.schemas;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Reads the files that are bundled with the program. */
public final class Resources {
    private Resources() {}

    /** Every file under a resource folder, by its name relative to that folder. */
    public static SortedMap<String, byte[]> under(Class<?> owner, String folder) {
        try {
            Path code = Path.of(
                    owner.getProtectionDomain().getCodeSource().getLocation().toURI());
            return Files.isDirectory(code) ? inFolder(code.resolve(folder)) : inJar(code, folder + "/");
        } catch (IOException | URISyntaxException e) {
            throw new IllegalStateException("cannot read the bundled " + folder, e);
        }
    }

    private static SortedMap<String, byte[]> inFolder(Path folder) throws IOException {
        SortedMap<String, byte[]> files = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.filter(Files::isRegularFile).toList()) {
                files.put(folder.relativize(path).toString().replace('\\', '/'), Files.readAllBytes(path));
            }
        }
        return files;
    }

    private static SortedMap<String, byte[]> inJar(Path path, String prefix) throws IOException {
        SortedMap<String, byte[]> files = new TreeMap<>();
        try (ZipFile jar = new ZipFile(path.toFile())) {
            for (ZipEntry entry : jar.stream().toList()) {
                if (entry.getName().startsWith(prefix) && !entry.isDirectory()) {
                    files.put(
                            entry.getName().substring(prefix.length()),
                            jar.getInputStream(entry).readAllBytes());
                }
            }
        }
        return files;
    }
}

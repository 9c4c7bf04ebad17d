package dev.faultline.collector.node;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;

import dev.faultline.schemas.Hashes;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** A log file and its rotated copies. A copy is known by its first line, which survives renaming, copying and gzip.
 *
 * @param isNew it has only just appeared, so it is read from its start
 */
public record LogFile(Path path, String node, boolean isNew) implements LogCursor.Opener {
    /** Those of RKE2, of k3s's containerd, of k3s under OpenRC, and of Talos. */
    public static final List<String> KNOWN = List.of(
            "/var/lib/rancher/rke2/agent/logs/kubelet.log",
            "/var/lib/rancher/rke2/agent/containerd/containerd.log",
            "/var/lib/rancher/k3s/agent/containerd/containerd.log",
            "/var/log/k3s.log",
            "/var/log/k3s-agent.log",
            "/var/log/kubelet.log");

    private static final int FIRST_LINE = 512;

    @Override
    public LogCursor open(@Nullable String position) throws IOException {
        return new FileCursor(this, position);
    }

    String program() {
        return path.getFileName().toString().replaceFirst("\\.log$", "");
    }

    /** The rotated copies, oldest first, and then the file itself. */
    List<Path> generations() throws IOException {
        Pattern rotated = Pattern.compile(Pattern.quote(program()) + "(?:\\.log)?[.-]\\d.*");
        try (Stream<Path> siblings =
                Files.list(requireNonNull(path.toAbsolutePath().getParent()))) {
            return Stream.concat(
                            siblings.filter(sibling -> rotated.matcher(
                                                    sibling.getFileName().toString())
                                            .matches())
                                    .sorted(comparingLong(
                                            sibling -> sibling.toFile().lastModified())),
                            Stream.of(path))
                    .toList();
        }
    }

    static InputStream read(Path file) throws IOException {
        InputStream stream = Files.newInputStream(file);
        try {
            return new BufferedInputStream(file.toString().endsWith(".gz") ? new GZIPInputStream(stream) : stream);
        } catch (IOException e) {
            stream.close();
            throw e;
        }
    }

    /** Empty if the file is missing, or has no whole line yet. */
    static String identityOf(Path file) throws IOException {
        try (InputStream stream = read(file)) {
            return identityOf(stream);
        } catch (NoSuchFileException | EOFException e) {
            return "";
        }
    }

    static String identityOf(InputStream stream) throws IOException {
        stream.mark(FIRST_LINE);
        String head = new String(stream.readNBytes(FIRST_LINE), StandardCharsets.ISO_8859_1);
        stream.reset();
        int end = head.length() == FIRST_LINE && head.indexOf('\n') < 0 ? FIRST_LINE : head.indexOf('\n');
        return end < 0 ? "" : Hashes.of(head.substring(0, end));
    }
}

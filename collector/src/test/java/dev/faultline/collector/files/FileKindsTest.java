package dev.faultline.collector.files;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.faultline.collector.Read;
import dev.faultline.collector.redact.Bodies;
import dev.faultline.schemas.observation.Observation;
import dev.faultline.schemas.observation.Origin;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FileKindsTest {
    private static final String TEXT =
            "Mär 10 09:14:07 worker-1 kubelet[812]: café is closed\nweb-0   0/1   Pending   0   5m\n";

    static Stream<byte[]> savedDifferently() throws IOException {
        return Stream.of(
                TEXT.replace("\n", "\r\n").getBytes(UTF_8),
                TEXT.replace("\n", "\r").getBytes(UTF_8),
                TEXT.replace("\n", "\r\r\n").getBytes(UTF_8),
                TEXT.replace(' ', '\u00a0').getBytes(UTF_8),
                ("\uFEFF" + TEXT).getBytes(UTF_8),
                ("\0".repeat(5000) + TEXT).getBytes(UTF_8),
                ("\uFEFF" + TEXT).getBytes(UTF_16LE),
                TEXT.getBytes(UTF_16BE),
                TEXT.getBytes(Charset.forName("windows-1252")),
                gzip(TEXT.getBytes(UTF_8)),
                gzip(tar(zip(gzip(TEXT.getBytes(UTF_16LE))))));
    }

    @ParameterizedTest
    @MethodSource
    void savedDifferently(byte[] content) {
        assertThat(Read.inputs(Input.of("input", content)).content())
                .hasSize(2)
                .isEqualTo(Read.text(TEXT).content());
    }

    @Test
    void evidenceNamesTheFileInsideTheArchive() throws IOException {
        assertThat(Read.inputs(Input.of("bundle.tgz", gzip(tar(TEXT.getBytes(UTF_8)))))
                        .observations())
                .extracting(Observation::origin)
                .contains(new Origin("bundle.tgz!/inner", 2));
    }

    @Test
    void aCutOffArchiveGivesWhatCameBefore() throws IOException {
        byte[] whole = gzip(IntStream.range(0, 5000)
                .mapToObj(number -> "Line " + number + "\n")
                .collect(joining())
                .getBytes(UTF_8));

        Read read = Read.inputs(Input.of("log.gz", Arrays.copyOf(whole, whole.length / 2)));

        assertThat(read.messages()).contains("Line 0", "Line 1000");
        assertThat(read.summary().problems()).singleElement().asString().startsWith("log.gz: damaged or cut off");
    }

    @Test
    void aBinaryFileIsNamedAndTheRestIsRead() {
        byte[] noise = new byte[4096];
        new Random(1).nextBytes(noise);

        Read read = Read.inputs(Input.of("core", noise), Input.of("log", "hello".getBytes(UTF_8)));

        assertThat(read.messages()).containsExactly("hello");
        assertThat(read.summary().problems()).containsExactly("core: skipped, because it is a binary file");
    }

    @Test
    void anOverlongLineIsCutAndCounted() {
        Read read = Read.text("Word ".repeat(100_000) + "\n\nnext");

        assertThat(read.summary().cutLines()).isEqualTo(1);
        assertThat(read.messages()).hasSize(2).allMatch(message -> message.length() <= Bodies.LONGEST_TEXT);
    }

    @Test
    void archivesNestedTooDeeplyAreRefused() throws IOException {
        byte[] content = TEXT.getBytes(UTF_8);
        for (int i = 0; i < 8; i++) {
            content = gzip(content);
        }
        Input nested = Input.of("nested.gz", content);

        assertThatThrownBy(() -> Read.inputs(nested)).hasMessage("nested.gz: archives are nested more than 6 deep");
    }

    @Test
    void anArchiveThatExpandsWithoutReasonIsRefused() throws IOException {
        byte[] member = gzip("a".repeat(8 << 20).getBytes(UTF_8));
        ByteArrayOutputStream members = new ByteArrayOutputStream();
        IntStream.range(0, 40).forEach(number -> members.writeBytes(member));

        assertThatThrownBy(() -> Read.inputs(Input.of("big.gz", members.toByteArray())))
                .hasMessageStartingWith("big.gz: expands to over 256 MiB");
    }

    private static byte[] gzip(byte[] content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream stream = new GZIPOutputStream(bytes)) {
            stream.write(content);
        }
        return bytes.toByteArray();
    }

    private static byte[] zip(byte[] content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream stream = new ZipOutputStream(bytes)) {
            stream.putNextEntry(new ZipEntry("inner"));
            stream.write(content);
        }
        return bytes.toByteArray();
    }

    private static byte[] tar(byte[] content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (TarArchiveOutputStream stream = new TarArchiveOutputStream(bytes)) {
            TarArchiveEntry entry = new TarArchiveEntry("inner");
            entry.setSize(content.length);
            stream.putArchiveEntry(entry);
            stream.write(content);
            stream.closeArchiveEntry();
        }
        return bytes.toByteArray();
    }
}

package dev.faultline.collector.node;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.faultline.collector.Trees;
import dev.faultline.schemas.Hashes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Describes a node's CNI config files by name, plugin types and hash. Their contents may hold tokens, and never leave. */
public record CniConfigs(List<Path> folders) {
    /** The usual one, and those of k3s, MicroK8s and OpenShift. */
    public static final List<String> KNOWN_FOLDERS = List.of(
            "/etc/cni/net.d",
            "/var/lib/rancher/k3s/agent/etc/cni/net.d",
            "/var/snap/microk8s/current/args/cni-network",
            "/etc/kubernetes/cni/net.d");

    private static final int MOST_FILES = 20;
    private static final int LARGEST = 1 << 20;
    private static final Pattern TYPE = Pattern.compile("[\\w.-]{1,40}");

    /** @throws IOException if a folder is there but cannot be listed, so that nothing is known */
    public Map<String, String> describe() throws IOException {
        Map<String, String> files = new TreeMap<>();
        for (Path folder : folders.stream().filter(Files::isDirectory).toList()) {
            try (Stream<Path> listing = Files.list(folder)) {
                listing.filter(file -> file.getFileName().toString().matches(".*\\.(?:conf|conflist|json)")
                                && Files.isRegularFile(file))
                        .sorted()
                        .limit(Math.max(0, MOST_FILES - files.size()))
                        .forEach(file -> files.putIfAbsent(file.getFileName().toString(), describe(file)));
            }
        }
        return files;
    }

    private static String describe(Path file) {
        byte[] content;
        try (InputStream stream = Files.newInputStream(file)) {
            content = stream.readNBytes(LARGEST);
        } catch (IOException e) {
            return "not readable";
        }
        String types = Trees.json(new String(content, UTF_8))
                .map(config -> (file.toString().endsWith(".conflist")
                                ? Trees.items(config, "plugins")
                                : List.of(config))
                        .stream()
                                .map(plugin -> Trees.textOr(plugin, "type", ""))
                                .filter(type -> TYPE.matcher(type).matches())
                                .limit(MOST_FILES)
                                .collect(joining(" + ")))
                .orElse("not JSON");
        return (types.isEmpty() ? "no plugins" : types) + "; sha256 " + Hashes.ofContent(content);
    }
}

package dev.faultline.cli.lab;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.faultline.cli.Invocation;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;

/** The running lab, whose folder is in $LAB. */
final class Lab {
    static final Path FOLDER =
            Path.of(requireNonNull(System.getenv("LAB"), "start the lab and set LAB, as .ci/steps/lab does"));
    static final String SCRIPT = Invocation.PROJECT.resolve("lab/lab.sh").toString();

    private Lab() {}

    static String run(String... arguments) throws Exception {
        return feed("", arguments);
    }

    static String feed(String input, String... arguments) throws Exception {
        Process process = new ProcessBuilder(Stream.concat(Stream.of(SCRIPT), Arrays.stream(arguments))
                        .toList())
                .redirectErrorStream(true)
                .start();
        try (OutputStream stream = process.getOutputStream()) {
            stream.write(input.getBytes(UTF_8));
        }
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor())
                .as(String.join(" ", arguments) + ": " + output)
                .isZero();
        return output;
    }

    /** A workload of the lab's one image. {@code container} and {@code pod} add to the specs, in YAML's flow style. */
    static void apply(String kind, String name, String container, String pod) throws Exception {
        feed("""
                apiVersion: apps/v1
                kind: %1$s
                metadata: {name: %2$s, namespace: kube-system, labels: {team: platform}}
                spec:
                  selector: {matchLabels: {app: %2$s}}
                  template:
                    metadata: {labels: {app: %2$s}}
                    spec: {terminationGracePeriodSeconds: 1, containers: [{name: %2$s, image: 'localhost/busybox:lab', imagePullPolicy: Never, %3$s}], %4$s}
                """.formatted(kind, name, container, pod), "kubectl", "apply", "-f", "-");
    }
}

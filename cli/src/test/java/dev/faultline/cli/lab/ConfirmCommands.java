package dev.faultline.cli.lab;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import dev.faultline.schemas.incident.FaultObject;
import dev.faultline.schemas.incident.Incident;
import dev.faultline.schemas.incident.Step;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Runs an incident's confirm commands as printed, on its node, while the fault lasts. */
final class ConfirmCommands {
    private static final Pattern BLANK = Pattern.compile("<[a-zA-Z-]+>");

    /** The lab's nodes have no systemd and no crictl. */
    private static final Pattern ABSENT_TOOL = Pattern.compile("\\b(systemctl|timedatectl|crictl|ssh|sudo|etcdctl)\\b");

    /** Errors that are the very fault which the command is there to show. */
    private static final Pattern SHOWS_THE_FAULT = Pattern.compile(
            "Metrics API not available|v1beta1.metrics.k8s.io\" not found|connection to the server .* was refused"
                    + "|connect: connection refused|Failed to connect to (localhost port 5000|\\S+ port 6443)|violates PodSecurity");

    private final Path transcript;

    ConfirmCommands(Path transcript) {
        this.transcript = transcript;
    }

    /** Each command that did not work, with what it printed. */
    List<String> failures(Incident incident, Fault fault) throws Exception {
        List<String> failures = new ArrayList<>();
        for (Step step : incident.remediation()) {
            String command = step.command();
            if (step.purpose() != Step.Purpose.CONFIRM || command == null) {
                continue;
            }
            if (BLANK.matcher(command).find()) {
                failures.add(command + ": it has a blank to fill in");
            } else if (ABSENT_TOOL.matcher(command).find()) {
                System.out.println("LAB cannot run, for want of the tool: " + command);
            } else {
                String node = command.startsWith("kubectl") || !fault.takes().equals("node-2") ? "node-1" : "node-2";
                Lab.Result result = Lab.attempt("", "on", node, "timeout", "60", "bash", "-c", command);
                Files.writeString(transcript, "$ " + command + "\n" + result + "\n", CREATE, APPEND);
                if (!worked(command, result, incident.faultObject())) {
                    failures.add(command + ": " + result);
                }
            }
        }
        return failures;
    }

    private static boolean worked(String command, Lab.Result result, FaultObject at) {
        boolean nothingMatched = command.contains("grep") && result.err().isEmpty() && result.status() == 1;
        return result.status() == 0
                || nothingMatched
                || (at != null && result.err().contains('"' + at.name() + "\" not found"))
                || SHOWS_THE_FAULT.matcher(result.err()).find();
    }
}

package dev.faultline.analyzer.rules;

import dev.faultline.schemas.incident.Step;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A remediation step, before the incident's names are filled in. */
public record Advice(
        Step.Purpose purpose, Template text, @Nullable Template command, boolean destructive, Guard when) {
    public Step fill(Map<String, String> values) {
        return new Step(purpose, text.prose(values), command == null ? null : command.command(values), destructive);
    }
}

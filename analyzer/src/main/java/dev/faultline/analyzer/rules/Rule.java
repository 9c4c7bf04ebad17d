package dev.faultline.analyzer.rules;

import java.util.List;
import java.util.Map;

/** Recognises one kind of statement. {@code definition} is its YAML as it was written. */
public record Rule(
        String id,
        Selector selector,
        Effect effect,
        int priority,
        About about,
        Map<String, String> fixedDetails,
        List<Sample> samples,
        YamlNode definition) {
    /** How much of a statement's place is kept. */
    public enum About {
        OBJECT,
        NODE,
        CLUSTER
    }

    public record Sample(boolean matches, String text, String speaker, String location) {}
}

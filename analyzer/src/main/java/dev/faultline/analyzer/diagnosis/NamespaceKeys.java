package dev.faultline.analyzer.diagnosis;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The namespace's part of an index's keys. One name can recur in thousands of namespaces, and an unknown one fits any. */
final class NamespaceKeys {
    private static final String ANY = "*";

    private NamespaceKeys() {}

    static List<String> toFileUnder(@Nullable String namespace) {
        return List.of(ANY, requireNonNullElse(namespace, ""));
    }

    static List<String> toLookUp(@Nullable String namespace) {
        return namespace == null ? List.of(ANY) : List.of(namespace, "");
    }
}

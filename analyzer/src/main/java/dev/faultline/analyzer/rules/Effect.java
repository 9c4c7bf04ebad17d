package dev.faultline.analyzer.rules;

import java.util.Set;

/** What a rule's match means. */
public sealed interface Effect {
    record Proves(String condition, Proof proof) implements Effect {}

    record Passes(Set<String> steps) implements Effect {}

    record Locates() implements Effect {}

    record Ignores() implements Effect {}
}

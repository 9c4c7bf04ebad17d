package dev.faultline.collector.sift;

import org.jspecify.annotations.Nullable;

/** Whose lines they are. */
public record Sender(@Nullable String node, @Nullable String program) {}

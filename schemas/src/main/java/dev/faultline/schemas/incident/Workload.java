package dev.faultline.schemas.incident;

import org.jspecify.annotations.Nullable;

/** An affected workload, and how many of its pods were named. */
public record Workload(@Nullable String namespace, String name, int pods) {}

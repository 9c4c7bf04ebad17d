package dev.faultline.schemas.incident;

/** What one incident of a cause covers. */
public enum Scope {
    CLUSTER,
    NODE,
    WORKLOAD
}

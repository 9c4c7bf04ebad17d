package dev.faultline.schemas.incident;

/** A resolved incident can reopen. A superseded one never changes again. */
public enum Status {
    OPEN,
    RESOLVED,
    SUPERSEDED
}

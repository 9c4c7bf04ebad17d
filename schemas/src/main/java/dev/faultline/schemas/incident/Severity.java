package dev.faultline.schemas.incident;

/** Declared from the most serious to the least. */
public enum Severity {
    CRITICAL,
    WARNING,
    INFO
}

package dev.faultline.schemas.incident;

/** The relevant change shortly before the onset. It is likely, not proven. */
public record Trigger(String id, String title, Evidence evidence) {}

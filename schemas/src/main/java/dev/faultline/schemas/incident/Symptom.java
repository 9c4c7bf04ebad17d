package dev.faultline.schemas.incident;

/** Trouble that the cause explains, folded into counts, with one example of its text. */
public record Symptom(String id, String title, long count, int pods, int nodes, String example) {}

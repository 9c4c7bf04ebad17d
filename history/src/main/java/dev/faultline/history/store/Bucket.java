package dev.faultline.history.store;

/** How many incidents of a cause started in the slice of time with this index. */
public record Bucket(String cause, int index, long count, boolean critical) {}

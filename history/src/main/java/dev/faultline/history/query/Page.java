package dev.faultline.history.query;

import dev.faultline.schemas.incident.Incident;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Incidents, newest first. {@code nextCursor} is absent on the last page. */
public record Page(List<Incident> incidents, @Nullable String nextCursor) {}

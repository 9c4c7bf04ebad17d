package dev.faultline.history.query;

import dev.faultline.schemas.incident.Incident;
import java.util.List;

/** The latest revisions of incidents that changed, in the order of their changes, and where to ask from next. */
public record Changes(List<Incident> incidents, long position) {}

package dev.faultline.history.query;

/** What statistics are grouped by. A day is one of UTC. */
public enum Dimension {
    CAUSE,
    NODE,
    CLUSTER,
    TRIGGER,
    DAY
}

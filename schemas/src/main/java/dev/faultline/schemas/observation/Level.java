package dev.faultline.schemas.observation;

/** How serious a log line says that it is. */
public enum Level {
    INFO,
    WARNING,
    ERROR
}

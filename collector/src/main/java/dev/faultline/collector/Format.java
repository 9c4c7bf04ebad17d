package dev.faultline.collector;

/** The kinds of line that the readers understand. */
public enum Format {
    JOURNAL("journal"),
    LOG("log"),
    EVENTS("event table"),
    TABLE("object table"),
    DESCRIBE("describe"),
    DOCUMENT("JSON or YAML"),
    COMMAND("command");

    private final String label;

    Format(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }
}

package dev.faultline.collector.text;

/** One line of a file. {@code plain} marks one from a document that did not parse, so that it is not tried again. */
record Line(long number, String text, boolean plain) {
    int indent() {
        return text.length() - text.stripLeading().length();
    }
}

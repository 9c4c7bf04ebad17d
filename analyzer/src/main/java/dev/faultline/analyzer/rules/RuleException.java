package dev.faultline.analyzer.rules;

/** A rule file that cannot be used. The message is one line, and starts with the file and line. */
public final class RuleException extends RuntimeException {
    public RuleException(String location, String problem) {
        super(location + ": " + problem.replaceAll("\\s*\\R\\s*", " "));
    }
}

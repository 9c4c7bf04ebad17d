package dev.faultline.analyzer.rules;

import dev.faultline.analyzer.patterns.Regex;
import dev.faultline.analyzer.patterns.Text;
import java.util.List;

/** A program, known by its name or by its way of talking. */
public record Speaker(String id, List<Regex> names, List<Regex> says) {
    boolean isCalled(String name) {
        for (Regex pattern : names) {
            if (pattern.foundInRemembering(name)) {
                return true;
            }
        }
        return false;
    }

    boolean wouldSay(Text text) {
        for (Regex pattern : says) {
            if (text.matches(pattern)) {
                return true;
            }
        }
        return false;
    }
}

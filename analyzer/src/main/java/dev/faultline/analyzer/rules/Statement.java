package dev.faultline.analyzer.rules;

import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.Place;

/**
 * One line of text that rules can test.
 *
 * @param names the program, workload, container and reporter, separated by spaces
 * @param body the whole of what was seen, for checks
 * @param lastedMillis how long before the observation it first happened or became true
 */
public record Statement(Kind kind, String text, String names, Place place, Body body, long lastedMillis) {
    public enum Kind {
        LOG,
        EVENT,
        STATE,
        CHANGE
    }
}

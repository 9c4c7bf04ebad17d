package dev.faultline.router.state;

import java.util.Map;

/** The next offset in each partition of the incident topic. The id tells a topic from an earlier one of its name. */
public record Position(String topicId, Map<Integer, Long> offsets) {}

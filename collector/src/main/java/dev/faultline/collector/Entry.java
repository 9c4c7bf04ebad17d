package dev.faultline.collector;

import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.Place;
import dev.faultline.schemas.observation.Timing;

/** An observation before it has an identity. {@code line} is where it starts in its file. */
public record Entry(long line, Timing timing, Place place, Body body) {}

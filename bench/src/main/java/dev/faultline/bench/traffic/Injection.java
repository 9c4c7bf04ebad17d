package dev.faultline.bench.traffic;

import java.util.List;

/** A fault on some nodes, between two times in epoch milliseconds. Afterwards their stuck pods start. */
public record Injection(Fault fault, List<String> nodes, long from, long until) {}

package dev.faultline.bench;

import java.util.LinkedHashMap;
import java.util.Map;

/** Every benchmark, by the name that the command takes. */
final class Catalogue {
    private Catalogue() {}

    static Map<String, Benchmark> benchmarks() {
        Map<String, Benchmark> all = new LinkedHashMap<>();
        return all;
    }
}

package dev.faultline.bench;

import java.util.List;

/** One comparison or measurement. */
public interface Benchmark {
    List<Figure> measure(Workspace workspace) throws Exception;
}

package dev.faultline.bench.drills;

import java.nio.file.Path;
import java.util.Map;

/** What a disturbance can reach. {@code checkpoints} are the collector's files from before the story. */
record Scene(Stage stage, Sources sources, Instance collector, Map<Path, byte[]> checkpoints, Load load) {}

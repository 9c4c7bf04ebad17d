package dev.faultline.cli.commands;

import dev.faultline.collector.files.FileCollector;
import dev.faultline.collector.files.Inputs;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import picocli.CommandLine.Option;

/** How to date what is read from files. */
final class FileOptions {
    @Option(
            names = "--now",
            paramLabel = "TIME",
            description = "When the files were captured, if no line in them has a date. Default: the present.")
    private Instant now = Instant.now();

    @Option(
            names = "--timezone",
            paramLabel = "ZONE",
            description = "The zone of times that give none, as in klog and short journal lines. Default: UTC.")
    private ZoneId zone = ZoneOffset.UTC;

    FileCollector collector(Inputs inputs, String cluster) {
        return new FileCollector(inputs.files(), cluster, now, zone);
    }
}

package dev.faultline.collector.files;

import dev.faultline.collector.Format;
import java.util.List;
import java.util.Map;

/**
 * What was read.
 *
 * @param formats how many lines were understood in each format
 * @param plainLines lines in no known format, which were still matched as text
 * @param cutLines lines over the length limit
 * @param problems one line for each file that was skipped or damaged
 */
public record Summary(
        int files, long lines, Map<Format, Long> formats, long plainLines, long cutLines, List<String> problems) {}

package dev.faultline.bench.collectors;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * What a process has used so far, as Linux counts it. Memory is in megabytes of 2^20 bytes, as limits are given.
 *
 * @param peak the most that was ever resident, mapped files included
 * @param own what is resident now and belongs to no file
 */
record Usage(double peak, double own, double cpuSeconds) {
    static final double MEGABYTE = 1 << 20;

    static Usage of(ProcessHandle process) throws IOException {
        List<String> status = Files.readAllLines(Path.of("/proc", Long.toString(process.pid()), "status"));
        return new Usage(
                megabytes(status, "VmHWM:"),
                megabytes(status, "RssAnon:"),
                process.info().totalCpuDuration().orElseThrow().toMillis() / 1e3);
    }

    private static double megabytes(List<String> status, String field) {
        String line = status.stream()
                .filter(each -> each.startsWith(field))
                .findFirst()
                .orElseThrow();
        return Long.parseLong(line.replaceAll("\\D", "")) * 1024 / MEGABYTE;
    }
}

package dev.faultline.router.notices;

/** How far an incident has spread. */
public record Reach(int nodes, int workloads, int pods) {
    private static final int FACTOR = 2;
    private static final int LEAST_STEP = 5;

    /** Whether any count has both doubled and risen by five. */
    public boolean dwarfs(Reach earlier) {
        return grew(earlier.nodes, nodes) || grew(earlier.workloads, workloads) || grew(earlier.pods, pods);
    }

    private static boolean grew(long before, long after) {
        return after >= before * FACTOR && after >= before + LEAST_STEP;
    }
}

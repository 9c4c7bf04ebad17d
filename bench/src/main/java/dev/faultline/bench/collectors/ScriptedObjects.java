package dev.faultline.bench.collectors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.faultline.bench.traffic.Traffic;
import dev.faultline.schemas.Resources;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A cluster's objects as the API server prints them, with managed fields. Its pods go through rounds: they crash in the
 * odd ones and run in the even ones, and a pod's restart count and its event's count are the number of the round.
 */
record ScriptedObjects(int nodes) {
    static final int PODS_PER_NODE = 30;
    static final Set<String> ONE_FOR_EACH_WORKLOAD =
            Set.of("deployment", "replicaset", "service", "endpointslice", "persistentvolumeclaim", "persistentvolume");
    /** One pod in a hundred is deleted in this round. */
    static final int DELETION_ROUND = 2;

    private static final int NAMESPACES = 200;
    private static final String LETTERS = "bcdfghjklmnpqrstvwxz";
    private static final Map<String, List<String>> TEMPLATES =
            Resources.under(ScriptedObjects.class, "objects").entrySet().stream()
                    .collect(toMap(
                            Map.Entry::getKey,
                            file -> List.of(new String(file.getValue(), UTF_8)
                                    .replaceAll("\n *", "")
                                    .split("%"))));

    int pods() {
        return nodes * PODS_PER_NODE;
    }

    static boolean exists(int pod, int round) {
        return round < DELETION_ROUND || pod % 100 != 99;
    }

    /** The number of the pod that has this UID. */
    static int numberOf(String uid) {
        return Integer.parseInt(uid.substring(uid.lastIndexOf('-') + 1), 16);
    }

    /** Object {@code number} of a kind. There are as many workloads as nodes. */
    String json(String kind, int number, int round, long version, String time) {
        int workload = ONE_FOR_EACH_WORKLOAD.contains(kind) ? number : number / PODS_PER_NODE;
        String state = round % 2 == 1 ? "crashing" : "running";
        Map<String, String> values = new HashMap<>(Map.of(
                "node", Traffic.node(number % nodes),
                "namespace", "team-" + workload % NAMESPACES,
                "workload", "service-" + letters(workload),
                "suffix", letters(number),
                "uid",
                        "f0a30588-26a6-4b3f-"
                                + HexFormat.of().toHexDigits((short)
                                        kind.replace("event", "pod").hashCode()) + "-0000"
                                + HexFormat.of().toHexDigits(number),
                "id",
                        HexFormat.of()
                                .toHexDigits(number * 0x9e3779b97f4a7c15L + round)
                                .repeat(4),
                "round", Integer.toString(round),
                "version", Long.toString(version),
                "time", time));
        if (kind.equals("pod")) {
            values.put("status", fill("status-" + state, values));
        } else if (kind.equals("endpointslice")) {
            values.put(
                    "endpoints",
                    IntStream.range(0, PODS_PER_NODE)
                            .mapToObj(pod -> json("endpoint", number * PODS_PER_NODE + pod, round, version, time))
                            .collect(joining(",")));
        }
        return fill(kind, values);
    }

    private static String fill(String template, Map<String, String> values) {
        List<String> pieces = requireNonNull(TEMPLATES.get(template + ".txt"));
        StringBuilder text = new StringBuilder(8_192);
        for (int i = 0; i < pieces.size(); i++) {
            text.append(i % 2 == 0 ? pieces.get(i) : requireNonNull(values.get(pieces.get(i))));
        }
        return text.toString();
    }

    private static String letters(int number) {
        StringBuilder letters = new StringBuilder();
        for (int rest = number; letters.length() < 5; rest /= LETTERS.length()) {
            letters.append(LETTERS.charAt(rest % LETTERS.length()));
        }
        return letters.toString();
    }
}

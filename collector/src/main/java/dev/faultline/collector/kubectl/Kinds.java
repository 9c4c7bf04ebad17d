package dev.faultline.collector.kubectl;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Kinds as kubectl prints and accepts them. */
public final class Kinds {
    private static final Map<String, String> KINDS = new HashMap<>();

    static {
        for (String names : List.of(
                "Pod po",
                "Node no",
                "Deployment deploy",
                "DaemonSet ds",
                "ReplicaSet rs",
                "StatefulSet sts",
                "Job",
                "CronJob cj",
                "PersistentVolumeClaim pvc",
                "PersistentVolume pv",
                "ReplicationController rc",
                "Service svc",
                "Endpoints ep",
                "HorizontalPodAutoscaler hpa",
                "APIService",
                "Namespace ns",
                "ConfigMap cm",
                "Secret",
                "Lease",
                "DeploymentConfig dc")) {
            String kind = names.split(" ")[0];
            KINDS.put(kind.toLowerCase(Locale.ROOT) + "s", kind);
            for (String name : names.split(" ")) {
                KINDS.put(name.toLowerCase(Locale.ROOT), kind);
            }
        }
    }

    private Kinds() {}

    /** The kind for a word such as {@code po}, {@code Pod} or {@code deployment.apps}, or null. */
    public static @Nullable String of(String word) {
        return KINDS.get(word.split("\\.", 2)[0].toLowerCase(Locale.ROOT));
    }
}

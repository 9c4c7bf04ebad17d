package dev.faultline.schemas.observation;

import org.jspecify.annotations.Nullable;

/**
 * What an observation is about, as far as it is known.
 *
 * @param workload the name of the owning Deployment, DaemonSet, StatefulSet or job, or of the object itself
 */
public record Place(
        @Nullable String node,
        @Nullable String namespace,
        @Nullable String workload,
        @Nullable String pod,
        @Nullable String podUid,
        @Nullable String container) {
    public static final Place NOWHERE = new Place(null, null, null, null, null, null);
    private static final int LONGEST_NAME = 253;

    /** Blank values, and values too long to be Kubernetes names, count as unknown. */
    public Place {
        node = known(node);
        namespace = known(namespace);
        workload = known(workload);
        pod = known(pod);
        podUid = known(podUid);
        container = known(container);
    }

    public static Place ofNode(@Nullable String node) {
        return new Place(node, null, null, null, null, null);
    }

    /** A pod, with its workload inferred from its name. */
    public static Place ofPod(@Nullable String namespace, String pod) {
        return new Place(null, namespace, WorkloadNames.ofPod(pod), pod, null, null);
    }

    public static Place ofWorkload(@Nullable String namespace, @Nullable String workload) {
        return new Place(null, namespace, workload, null, null, null);
    }

    public Place withNode(@Nullable String name) {
        return new Place(name, namespace, workload, pod, podUid, container);
    }

    public Place withWorkload(@Nullable String name) {
        return new Place(node, namespace, name, pod, podUid, container);
    }

    public Place withPodUid(@Nullable String uid) {
        return new Place(node, namespace, workload, pod, uid, container);
    }

    public Place withContainer(@Nullable String name) {
        return new Place(node, namespace, workload, pod, podUid, name);
    }

    /** This place, with what it does not know taken from the other. */
    public Place or(Place other) {
        return new Place(
                node != null ? node : other.node,
                namespace != null ? namespace : other.namespace,
                workload != null ? workload : other.workload,
                pod != null ? pod : other.pod,
                podUid != null ? podUid : other.podUid,
                container != null ? container : other.container);
    }

    private static @Nullable String known(@Nullable String name) {
        return name == null || name.isBlank() || name.length() > LONGEST_NAME || name.indexOf('\0') >= 0 ? null : name;
    }
}

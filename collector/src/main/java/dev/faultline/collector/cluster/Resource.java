package dev.faultline.collector.cluster;

import org.jspecify.annotations.Nullable;

/** A kind of object that the collector watches. Secrets are not among them. */
public enum Resource {
    NODES("Node", "", "nodes"),
    PODS("Pod", "", "pods"),
    DAEMON_SETS("DaemonSet", "apps", "daemonsets"),
    DEPLOYMENTS("Deployment", "apps", "deployments"),
    EVENTS("Event", "", "events"),
    CONFIG_MAPS("ConfigMap", "", "configmaps"),
    SERVICE_ACCOUNTS("ServiceAccount", "", "serviceaccounts"),
    ROLE_BINDINGS("RoleBinding", "rbac.authorization.k8s.io", "rolebindings"),
    CLUSTER_ROLE_BINDINGS("ClusterRoleBinding", "rbac.authorization.k8s.io", "clusterrolebindings");

    private final String kind;
    private final String group;
    private final String plural;

    Resource(String kind, String group, String plural) {
        this.kind = kind;
        this.group = group;
        this.plural = plural;
    }

    String kind() {
        return kind;
    }

    boolean isNamespaced() {
        return this != NODES && this != CLUSTER_ROLE_BINDINGS;
    }

    /** A null namespace is the whole cluster. */
    Right right(String verb, @Nullable String namespace) {
        return new Right(verb, group, plural, namespace);
    }

    String path(@Nullable String namespace) {
        return (group.isEmpty() ? "api/v1/" : "apis/" + group + "/v1/")
                + (namespace == null ? "" : "namespaces/" + namespace + "/")
                + plural;
    }
}

package dev.faultline.bench.traffic;

/** A fault that can be injected, with the cause that should be named for it. */
public enum Fault {
    CREDENTIALS_REJECTED("cni.unauthorized", Episode.CREDENTIALS_REJECTED),
    ADDRESSES_EXHAUSTED("cni.ip-exhausted", Episode.ADDRESSES_EXHAUSTED),
    CONFIG_BROKEN("cni.config-invalid", Episode.CONFIG_BROKEN),
    CONNTRACK_FULL("node.conntrack-full", Episode.CONNTRACK_FULL);

    private final String cause;
    private final Episode episode;

    Fault(String cause, Episode episode) {
        this.cause = cause;
        this.episode = episode;
    }

    public String cause() {
        return cause;
    }

    /** What the node logs each time that a pod runs into it. */
    public Episode episode() {
        return episode;
    }
}

package dev.faultline.analyzer.compare;

import java.util.Map;

/** The comparisons that a cause's {@code compare} can name. */
public final class Comparisons {
    public static final Map<String, Comparison> BY_NAME = Map.ofEntries(
            Map.entry("address-owner", new AddressOwner()),
            Map.entry("blocked-drain", new BlockedDrain()),
            Map.entry("claim-binding", new ClaimBinding()),
            Map.entry("connection-error", new ConnectionError()),
            Map.entry("image-registry", new ImageRegistry()),
            Map.entry("last-exit", new LastExit()),
            Map.entry("latest-job", new LatestJob()),
            Map.entry("node-capacity", new NodeCapacity()),
            Map.entry("node-constraints", new NodeConstraints()),
            Map.entry("platform", new Platform()),
            Map.entry("probe-failure", new ProbeFailure()),
            Map.entry("quota-usage", new QuotaUsage()),
            Map.entry("service-endpoints", new ServiceEndpoints()),
            Map.entry("service-ports", new ServicePorts()),
            Map.entry("webhook-owner", new WebhookOwner()));

    private Comparisons() {}
}

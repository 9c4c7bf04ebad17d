package dev.faultline.analyzer.rules;

import static java.util.Objects.requireNonNullElse;

import dev.faultline.schemas.observation.ObjectState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Recognises the node agents of CNI providers, and knows which pairs cannot share a node. */
public final class CniProviders {
    public static final String PROVIDER = "provider";
    public static final String ROLE = "providerRole";

    /** A cloud's own CNI. */
    private static final String CLOUD = "cloud";
    /** Often added to a cloud's CNI for policy alone, and nothing shows that this one does more. */
    private static final String FLEXIBLE = "flexible";

    /** Often added to flannel, Cilium or a cloud's CNI for its proxy and policies alone. */
    private static final String PROXY = "proxy";

    private static final String PRIMARY = "primary";
    private static final String SECONDARY = "secondary";

    private record Agent(String provider, Pattern workload, String role) {
        Agent(String provider, String workload, String role) {
            this(provider, Pattern.compile(workload), role);
        }
    }

    private static final List<Agent> AGENTS = List.of(
            new Agent("calico", "calico-node", FLEXIBLE),
            new Agent("canal", "(rke2-)?canal", PRIMARY),
            new Agent("flannel", "(kube-)?flannel(-ds)?(-(amd64|arm64|arm|ppc64le|s390x))?", PRIMARY),
            new Agent("cilium", "cilium|anetd", FLEXIBLE),
            new Agent("weave", "weave-net", PRIMARY),
            new Agent("aws-vpc", "aws-node", CLOUD),
            new Agent("azure", "azure-cns|azure-cni", CLOUD),
            new Agent("kube-ovn", "kube-ovn-cni", PRIMARY),
            new Agent("ovn-kubernetes", "ovnkube-node", PRIMARY),
            new Agent("antrea", "antrea-agent", FLEXIBLE),
            new Agent("kindnet", "kindnet", PRIMARY),
            new Agent("kube-router", "kube-router", PROXY));

    private static final Set<String> NOT_RUNNING =
            Set.of("Pending", "Terminating", "Completed", "Succeeded", "Failed", "Evicted", "Unknown");
    private static final Pattern MULTUS = Pattern.compile("(kube-|rke2-)?multus(-ds)?(-amd64|-arm64)?");
    private static final String MULTIPLEXER = "multiplexer";

    private CniProviders() {}

    public static boolean compete(Map<String, String> one, Map<String, String> other) {
        Set<String> roles = new HashSet<>(Arrays.asList(one.get(ROLE), other.get(ROLE)));
        if (roles.contains(PROXY)) {
            return Stream.of(one, other)
                    .anyMatch(details -> Set.of("calico", "weave").contains(details.getOrDefault(PROVIDER, "")));
        }
        return !Objects.equals(one.get(PROVIDER), other.get(PROVIDER)) && !roles.equals(Set.of(CLOUD, FLEXIBLE));
    }

    /** Whether its spec shows that it leaves the pod network to another provider. */
    public static boolean isSecondary(Map<String, String> details) {
        return SECONDARY.equals(details.get(ROLE));
    }

    public static boolean isMultiplexer(Map<String, String> details) {
        return MULTIPLEXER.equals(details.get(ROLE));
    }

    /** Whether the role was only guessed from the workload's name. */
    public static boolean isPresumed(Map<String, String> details) {
        return FLEXIBLE.equals(details.get(ROLE)) || PROXY.equals(details.get(ROLE));
    }

    static boolean runs(Statement statement, Map<String, String> details) {
        String workload = statement.place().workload();
        if (!(statement.body() instanceof ObjectState state)
                || workload == null
                || !isRunning(state, statement.text())) {
            return false;
        }
        if (MULTUS.matcher(workload).matches()) {
            details.put(PROVIDER, "multus");
            details.put(ROLE, MULTIPLEXER);
            return true;
        }
        for (Agent agent : AGENTS) {
            if (agent.workload().matcher(workload).matches()) {
                details.put(PROVIDER, agent.provider());
                details.put(ROLE, roleInSpec(state).orElse(agent.role()));
                return true;
            }
        }
        return false;
    }

    private static boolean isRunning(ObjectState state, String text) {
        return switch (state.objectKind()) {
            case "DaemonSet" -> !text.startsWith("DaemonSet condition") && !Objects.equals(state.desired(), 0);
            case "Pod" ->
                !text.startsWith("Pod condition")
                        && text.startsWith("Pod ")
                        && !NOT_RUNNING.contains(requireNonNullElse(state.status(), ""));
            default -> false;
        };
    }

    private static Optional<String> roleInSpec(ObjectState state) {
        Map<String, String> settings = new HashMap<>();
        List<String> arguments = new ArrayList<>();
        for (ObjectState.Container container : state.containers()) {
            settings.putAll(container.settings());
            arguments.addAll(container.arguments());
        }
        String backend = settings.getOrDefault("CALICO_NETWORKING_BACKEND", "");
        boolean hasFlannel = state.containers().stream()
                .anyMatch(container -> container.name().contains("flannel"));
        boolean chained =
                !settings.getOrDefault("CILIUM_CNI_CHAINING_MODE", "none").equals("none");
        if ((backend.equals("none") && !hasFlannel) || chained || arguments.contains("--enable-cni=false")) {
            return Optional.of(SECONDARY);
        }
        boolean ownsAddresses = backend.equals("bird")
                || backend.equals("vxlan")
                || settings.containsKey("CALICO_IPV4POOL_CIDR")
                || arguments.contains("--run-router=true");
        return ownsAddresses ? Optional.of(PRIMARY) : Optional.empty();
    }
}

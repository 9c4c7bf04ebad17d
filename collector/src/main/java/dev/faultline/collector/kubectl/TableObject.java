package dev.faultline.collector.kubectl;

import static dev.faultline.collector.kubectl.PrintedValues.at;
import static dev.faultline.collector.kubectl.PrintedValues.isSet;
import static dev.faultline.collector.kubectl.PrintedValues.putAccessModes;
import static dev.faultline.collector.kubectl.PrintedValues.putLabels;
import static dev.faultline.collector.kubectl.PrintedValues.putLoadBalancer;
import static dev.faultline.collector.kubectl.PrintedValues.putNamespaced;
import static dev.faultline.collector.kubectl.PrintedValues.putSelector;
import static dev.faultline.collector.kubectl.PrintedValues.putText;
import static dev.faultline.collector.kubectl.PrintedValues.putValue;
import static java.util.Objects.requireNonNullElse;

import dev.faultline.collector.Entry;
import dev.faultline.collector.objects.States;
import dev.faultline.collector.time.Dating;
import dev.faultline.schemas.Durations;
import dev.faultline.schemas.observation.Timing;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A table's row as the part of an object that its columns show. */
final class TableObject {
    private static final Pattern NAME =
            Pattern.compile("(?:([a-z][a-z0-9.]{1,80})/)?([a-z0-9][a-z0-9.:-]{0,252})( \\(default\\))?");
    private static final Pattern SERVICE_PORT = Pattern.compile("(\\d{1,5})(?::(\\d{1,5}))?/(TCP|UDP|SCTP)");
    private static final Pattern QUOTA = Pattern.compile("([\\w./-]+): ([\\w.]+)/([\\w.]+)");

    private static final Duration FIRST_METRICS = Duration.ofMinutes(5);

    /** For each kind, the columns that tell its table from the others. The first that fits wins. */
    private static final List<List<String>> SIGNATURES = Stream.of(
                    "Service,CLUSTER-IP",
                    "EndpointSlice,ADDRESSTYPE",
                    "Endpoints,ENDPOINTS",
                    "Ingress,HOSTS,ADDRESS",
                    "PersistentVolume,RECLAIM POLICY",
                    "PersistentVolumeClaim,STATUS,VOLUME",
                    "StorageClass,PROVISIONER",
                    "ResourceQuota,REQUEST,LIMIT",
                    "PodDisruptionBudget,ALLOWED DISRUPTIONS",
                    "HorizontalPodAutoscaler,REFERENCE,MAXPODS",
                    "CronJob,SCHEDULE,SUSPEND",
                    "Job,COMPLETIONS",
                    "APIService,SERVICE,AVAILABLE",
                    "DaemonSet,DESIRED,NODE SELECTOR",
                    "ReplicaSet,DESIRED,CURRENT,READY")
            .map(signature -> List.of(signature.split(",")))
            .toList();

    /** Their columns are too common to tell the kind, which must come from the command or the name. */
    private static final Set<String> PLAIN_KINDS = Set.of(
            "Namespace", "StatefulSet", "Lease", "MutatingWebhookConfiguration", "ValidatingWebhookConfiguration");

    private final Map<String, String> cells;
    private final ObjectNode json = PrintedValues.object();
    private final String kind;

    private TableObject(String kind, Map<String, String> cells) {
        this.kind = kind;
        this.cells = cells;
    }

    /** The object in the row, if the header tells its kind. Pods, nodes and Deployments are told by their shape. */
    static Optional<TableObject> of(TableHeader header, Map<String, String> cells, ListScope scope) {
        Matcher name = NAME.matcher(cells.getOrDefault("NAME", ""));
        if (!name.matches() || !cells.getOrDefault("AGE", "1s").matches("\\d\\w+|<\\w+>")) {
            return Optional.empty();
        }
        String named = name.group(1) == null ? scope.kind() : Kinds.of(name.group(1));
        return SIGNATURES.stream()
                .filter(signature -> signature.stream().skip(1).allMatch(header::has))
                .map(signature -> signature.get(0))
                .findFirst()
                .or(() -> Optional.ofNullable(plainKind(named, header, cells)))
                .map(kind -> {
                    TableObject object = of(kind, name.group(2), cells);
                    if (name.group(3) != null) {
                        at(object.json, "metadata", "annotations")
                                .put("storageclass.kubernetes.io/is-default-class", "true");
                    }
                    return object;
                });
    }

    static TableObject of(String kind, String name, Map<String, String> cells) {
        TableObject object = new TableObject(kind, cells);
        at(object.json, "metadata").put("name", name);
        object.readCommonColumns();
        object.readKindsColumns();
        return object;
    }

    /** Null if the row hides what the state would claim: a slice's table does not say which addresses are ready. */
    @Nullable
    Entry entry(long line, Dating dating, @Nullable String namespace) {
        if (kind.equals("EndpointSlice") && isSet(cell("ENDPOINTS"))) {
            return null;
        }
        ObjectNode metadata = at(json, "metadata");
        metadata.put("namespace", cells.getOrDefault("NAMESPACE", namespace));
        Durations.parse(cell("AGE"))
                .map(dating::aged)
                .map(Timing::time)
                .ifPresent(created -> metadata.put("creationTimestamp", created.toString()));
        States states = new States(kind, json, dating.anchor());
        return new Entry(line, dating.undated().lasting(states.lasted()), states.place(), states.state());
    }

    private static @Nullable String plainKind(@Nullable String named, TableHeader header, Map<String, String> cells) {
        boolean namespace = cells.getOrDefault("STATUS", "").matches("Active|Terminating")
                && cells.size() == (header.has("LABELS") ? 4 : 3)
                && header.has("AGE");
        if (named == null) {
            return namespace ? "Namespace" : header.has("HOLDER") ? "Lease" : null;
        }
        boolean fits = namespace
                || header.has("HOLDER")
                || header.has("WEBHOOKS")
                || cells.getOrDefault("READY", "").matches("\\d+/\\d+");
        return fits && !header.has("RESTARTS") && !header.has("UP-TO-DATE") && PLAIN_KINDS.contains(named)
                ? named
                : null;
    }

    private void readCommonColumns() {
        putLabels(at(json, "metadata"), "labels", cell("LABELS"));
        if (kind.equals("Service")) {
            putLabels(spec(), "selector", cell("SELECTOR"));
        } else if (isSet(cell("SELECTOR"))) {
            putSelector(spec(), "selector", cell("SELECTOR"));
        }
        if (isSet(cell("NODE SELECTOR"))) {
            putLabels(at(json, "spec", "template", "spec"), "nodeSelector", cell("NODE SELECTOR"));
        }
        String[] names = cell("CONTAINERS").split(",");
        String[] images = cell("IMAGES").split(",");
        for (int i = 0; i < Math.min(names.length, images.length) && isSet(names[i]); i++) {
            at(json, "spec", "template", "spec")
                    .withArrayProperty("containers")
                    .addObject()
                    .put("name", names[i])
                    .put("image", images[i]);
        }
    }

    private void readKindsColumns() {
        switch (kind) {
            case "Service" -> service();
            case "Endpoints" ->
                json.putArray("subsets").addObject().set("addresses", PrintedValues.addresses(cell("ENDPOINTS")));
            case "Ingress" -> {
                putText(spec(), "ingressClassName", cell("CLASS"));
                putLoadBalancer(json, cell("ADDRESS"));
            }
            case "PersistentVolume", "PersistentVolumeClaim" -> volume();
            case "StorageClass" -> {
                putText(json, "provisioner", cell("PROVISIONER"));
                putText(json, "reclaimPolicy", cell("RECLAIMPOLICY"));
                putText(json, "volumeBindingMode", cell("VOLUMEBINDINGMODE"));
            }
            case "ResourceQuota" ->
                QUOTA.matcher(cell("REQUEST") + " " + cell("LIMIT")).results().forEach(resource -> {
                    at(json, "status", "used").put(resource.group(1), resource.group(2));
                    at(json, "status", "hard").put(resource.group(1), resource.group(3));
                    at(json, "spec", "hard").put(resource.group(1), resource.group(3));
                });
            case "PodDisruptionBudget" -> {
                putValue(spec(), "minAvailable", cell("MIN AVAILABLE"));
                putValue(spec(), "maxUnavailable", cell("MAX UNAVAILABLE"));
                putValue(status(), "disruptionsAllowed", cell("ALLOWED DISRUPTIONS"));
            }
            case "HorizontalPodAutoscaler" -> {
                spec().set("scaleTargetRef", PrintedValues.reference(cell("REFERENCE")));
                putValue(spec(), "minReplicas", cell("MINPODS"));
                putValue(spec(), "maxReplicas", cell("MAXPODS"));
                putValue(status(), "currentReplicas", cell("REPLICAS"));
                noteUnknownTargets();
            }
            case "CronJob" -> {
                putText(spec(), "schedule", cell("SCHEDULE"));
                putValue(spec(), "suspend", cell("SUSPEND"));
            }
            case "Job" -> job();
            case "APIService" -> {
                String[] available = cell("AVAILABLE").split("[ ()]+");
                putNamespaced(spec(), "service", cell("SERVICE"));
                putText(condition("Available", available[0]), "reason", available.length > 1 ? available[1] : "");
            }
            case "DaemonSet" -> {
                putValue(status(), "desiredNumberScheduled", cell("DESIRED"));
                putValue(status(), "numberReady", cell("READY"));
            }
            case "Deployment", "StatefulSet", "ReplicaSet" -> {
                String[] ready = cell("READY").split("/");
                putValue(spec(), "replicas", ready.length > 1 ? ready[1] : cell("DESIRED"));
                putValue(status(), "readyReplicas", ready.length > 0 ? ready[0] : "");
                putValue(status(), "updatedReplicas", cell("UP-TO-DATE"));
            }
            case "Namespace" -> putText(status(), "phase", cell("STATUS"));
            case "Lease" -> putText(spec(), "holderIdentity", cell("HOLDER"));
            default -> {}
        }
    }

    /** A new autoscaler has no metrics yet, and one whose workload is scaled to zero needs none. */
    private void noteUnknownTargets() {
        boolean settled = Durations.parse(cell("AGE"))
                .filter(age -> age.compareTo(FIRST_METRICS) > 0)
                .isPresent();
        if (settled && cell("TARGETS").contains("unknown") && !cell("REPLICAS").equals("0")) {
            condition("ScalingActive", "False")
                    .put("reason", "FailedGetMetrics")
                    .put("message", "its targets show <unknown>");
        }
    }

    private void service() {
        putText(spec(), "type", cell("TYPE"));
        putText(spec(), "clusterIP", cell("CLUSTER-IP"));
        SERVICE_PORT.matcher(cell("PORT(S)")).results().forEach(port -> {
            ObjectNode item = spec().withArrayProperty("ports").addObject().put("protocol", port.group(3));
            putValue(item, "port", port.group(1));
            putValue(item, "nodePort", requireNonNullElse(port.group(2), ""));
        });
        if (cell("TYPE").equals("LoadBalancer")) {
            putLoadBalancer(json, cell("EXTERNAL-IP"));
        } else if (cell("TYPE").equals("ExternalName")) {
            putText(spec(), "externalName", cell("EXTERNAL-IP"));
        }
    }

    private void volume() {
        putText(status(), "phase", cell("STATUS"));
        putText(spec(), "storageClassName", cell("STORAGECLASS"));
        putText(spec(), "volumeName", cell("VOLUME"));
        putText(spec(), "volumeMode", cell("VOLUMEMODE"));
        putAccessModes(spec(), cell("ACCESS MODES"));
        putNamespaced(spec(), "claimRef", cell("CLAIM"));
        if (isSet(cell("CAPACITY"))) {
            at(json, kind.equals("PersistentVolume") ? "spec" : "status", "capacity")
                    .put("storage", cell("CAPACITY"));
        }
    }

    private void job() {
        String[] completions = cell("COMPLETIONS").split("[/ ]");
        if (completions.length > 1) {
            putValue(status(), "succeeded", completions[0]);
            putValue(spec(), "completions", completions[1]);
        }
        // Before Kubernetes 1.30 there is no STATUS column.
        boolean complete = completions.length > 1 && completions[0].equals(completions[1]);
        if (complete || cell("STATUS").matches("Complete|Failed|Suspended")) {
            condition(cells.getOrDefault("STATUS", "Complete"), "True");
        }
    }

    private ObjectNode condition(String type, String value) {
        return status().withArrayProperty("conditions")
                .addObject()
                .put("type", type)
                .put("status", value);
    }

    private String cell(String column) {
        return cells.getOrDefault(column, "");
    }

    private ObjectNode spec() {
        return at(json, "spec");
    }

    private ObjectNode status() {
        return at(json, "status");
    }
}

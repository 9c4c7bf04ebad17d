package dev.faultline.collector.kubectl;

import static java.util.Objects.requireNonNullElse;

import dev.faultline.collector.Entry;
import dev.faultline.collector.objects.Events;
import dev.faultline.collector.objects.States;
import dev.faultline.collector.time.Dating;
import dev.faultline.schemas.Durations;
import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.ObjectState;
import dev.faultline.schemas.observation.Place;
import dev.faultline.schemas.observation.WorkloadNames;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The fields of one object in {@code kubectl describe}. People paste any part of it, so no line is required. */
public final class Description {
    private static final Pattern FIELD = Pattern.compile("([A-Za-z][\\w ./()-]{0,70}):(?:\\s++(.*))?");
    private static final Pattern OPENING = Pattern.compile(
            "(?:Name|Namespace|Node|Status|Controlled By):\\s++\\S++(?: \\(.*)?|(?:Last )?State:\\s++(?:Waiting|Running|Terminated)|(?:Init )?Containers:|Events:|Conditions:");
    private static final Pattern SHORT_CONDITION =
            Pattern.compile("([A-Z][A-Za-z]{2,60})\\s++(True|False|Unknown)(?:\\s++([A-Z]\\w{2,80}))?");
    private static final Pattern LOG_WORD =
            Pattern.compile("(?i)(?:error|warning|failed|fatal|unable|cannot|could|info|panic)\\b.*");
    private static final Set<String> CONTAINER_FIELDS = Set.of("State", "Last State", "Container ID", "Restart Count");
    private static final Set<String> NODE_FIELDS =
            Set.of("Roles", "Role", "Taints", "Unschedulable", "Allocatable", "System Info");
    private static final Set<String> KEPT_FIELDS = Set.of(
            "Name",
            "Namespace",
            "Node",
            "Status",
            "Reason",
            "Message",
            "Controlled By",
            "Events",
            "Taints",
            "StorageClass",
            "StrategyType",
            "Desired Number of Nodes Scheduled",
            "Number of Nodes Scheduled with Available Pods");
    private static final int MOST_ITEMS = 100;

    private final long line;
    private final Map<String, String> fields = new HashMap<>();
    private final List<DescribedContainer> containers = new ArrayList<>();
    private final List<ObjectState.Condition> conditions = new ArrayList<>();
    private final Place asked;
    private @Nullable String kind;
    private boolean sawConditions;
    private int margin;
    private int containerIndent = -1;
    private String section = "";

    /** {@code kind} and {@code asked} come from the command, if it was pasted too. */
    public Description(long line, int indent, @Nullable String kind, Place asked) {
        this.line = line;
        margin = indent;
        this.kind = kind;
        this.asked = asked;
    }

    public static boolean opensAt(String text) {
        return text.length() < 400 && OPENING.matcher(text).matches();
    }

    /** Whether the line begins the next object. */
    public boolean endsAt(String text, int indent) {
        boolean repeats = text.startsWith("Name:") ? !fields.isEmpty() || !section.isEmpty() : section.equals("Events");
        return indent <= margin && repeats && opensAt(text);
    }

    /** Whether the line was part of the description. */
    public boolean accept(String text, int indent) {
        Matcher field = FIELD.matcher(text);
        boolean isField = field.matches() && !LOG_WORD.matcher(text).matches();
        String key = isField ? field.group(1) : "";
        String value = isField ? requireNonNullElse(field.group(2), "") : "";
        if (CONTAINER_FIELDS.contains(key) && !inContainers()) {
            section = "Containers";
            margin = Math.min(margin, indent - 1);
        }
        if (inContainers() && (indent > margin || CONTAINER_FIELDS.contains(key))) {
            return containerLine(text, indent, key, value);
        }
        if (isField
                && indent <= margin
                && Character.isUpperCase(key.charAt(0))
                && (value.isEmpty() || KEPT_FIELDS.contains(key) || key.length() < 45)) {
            topField(key, value, indent);
            return true;
        }
        if (section.equals("Taints")
                && indent > margin
                && fields.getOrDefault("Taints", "").length() < 1000) {
            fields.merge("Taints", text, (earlier, more) -> earlier + " " + more);
        }
        Matcher condition = SHORT_CONDITION.matcher(text);
        if (section.equals("Conditions") && condition.matches() && conditions.size() < MOST_ITEMS) {
            return conditions.add(
                    new ObjectState.Condition(condition.group(1), condition.group(2), condition.group(3), null, 0));
        }
        return indent > margin && !section.equals("Events") && !section.equals("Conditions") && !key.equals("Message");
    }

    public @Nullable String kind() {
        if (kind == null
                && (fields.containsKey("Node")
                        || (containers.stream().anyMatch(DescribedContainer::hasState)
                                && fields.containsKey("Name")))) {
            return "Pod";
        }
        return kind;
    }

    public Place place() {
        String name = fields.get("Name");
        String namespace = fields.getOrDefault("Namespace", asked.namespace());
        String known = kind() != null
                ? kind()
                : name != null && !WorkloadNames.ofPod(name).equals(name)
                        ? "Pod"
                        : namespace == null ? "Node" : "Object";
        Place place =
                name == null ? Place.ofWorkload(namespace, null).or(asked) : Events.placeOf(known, namespace, name);
        String node = fields.getOrDefault("Node", "").split("/", 2)[0];
        String[] owner = fields.getOrDefault("Controlled By", "").split("/", 2);
        String workload =
                owner.length == 2 ? Events.placeOf(owner[0], null, owner[1]).workload() : null;
        return new Place(node.startsWith("<") ? null : node, null, workload, null, null, null).or(place);
    }

    /** The object's state, if the lines gave any. A node's is in its condition rows. */
    public Optional<Entry> entry(Dating dating) {
        String known = containers.stream().anyMatch(DescribedContainer::hasState) ? "Pod" : kind();
        if (known == null && fields.containsKey("Reason")) {
            known = "Pod";
        }
        if ("Node".equals(known)
                && !sawConditions
                && fields.getOrDefault("Taints", "").contains(":No")) {
            // The taints repeat what the conditions would have said.
            return Optional.of(new Entry(
                    line, dating.undated(), place(), new Body.Log(null, null, "Taints: " + fields.get("Taints"))));
        }
        if (known == null || known.equals("Node")) {
            return Optional.empty();
        }
        if (conditions.isEmpty() && known.equals("Pod") && !"<none>".equals(fields.get("Events"))) {
            // The paste may have stopped short of the conditions, so their absence proves nothing.
            conditions.add(new ObjectState.Condition("PodScheduled", "Unknown", null, null, 0));
        }
        List<ObjectState.Container> described =
                containers.stream().map(DescribedContainer::container).toList();
        List<DescribedContainer> running = containers.stream()
                .filter(container -> !container.isInit() && container.hasState())
                .toList();
        String[] status = fields.getOrDefault("Status", "").split(" \\(lasts |\\)| ", 3);
        String word = fields.getOrDefault(
                "Reason", status[0].equals("Terminating") ? status[0] : States.podStatus(status[0], described));
        ObjectState state = new ObjectState(
                known,
                fields.getOrDefault("Name", requireNonNullElse(asked.pod(), "")),
                word.isEmpty() ? null : word,
                fields.get("Message"),
                running.isEmpty() ? count("Desired Number of Nodes Scheduled") : Integer.valueOf(running.size()),
                running.isEmpty()
                        ? count("Number of Nodes Scheduled with Available Pods")
                        : Integer.valueOf((int) running.stream()
                                .filter(DescribedContainer::isReady)
                                .count()),
                null,
                conditions,
                described);
        Duration lasted = status.length > 1 ? Durations.parse(status[1]).orElse(Duration.ZERO) : Duration.ZERO;
        return Optional.of(new Entry(line, dating.undated().lasting(lasted), place(), state));
    }

    private boolean inContainers() {
        return section.endsWith("Containers") || section.equals("Pod Template");
    }

    private void topField(String key, String value, int indent) {
        margin = indent;
        section = key;
        sawConditions |= key.equals("Conditions");
        containerIndent = -1;
        if (KEPT_FIELDS.contains(key)) {
            fields.putIfAbsent(key, value);
        }
        if (kind == null) {
            kind = NODE_FIELDS.contains(key)
                    ? "Node"
                    : switch (key) {
                        case "Desired Number of Nodes Scheduled" -> "DaemonSet";
                        case "StrategyType" -> "Deployment";
                        case "StorageClass" -> "PersistentVolumeClaim";
                        case "Pods Status" -> "ReplicaSet";
                        default -> null;
                    };
        }
    }

    private boolean containerLine(String text, int indent, String key, String value) {
        boolean names = value.isEmpty()
                && key.matches("[a-z0-9][a-z0-9-]*")
                && (containerIndent < 0 || indent <= containerIndent);
        boolean repeats = key.equals("State")
                && !containers.isEmpty()
                && containers.get(containers.size() - 1).container().current() != null;
        if ((names || repeats || containers.isEmpty()) && containers.size() < MOST_ITEMS) {
            containers.add(new DescribedContainer(names ? key : "", section.startsWith("Init")));
            containerIndent = names ? indent : containerIndent;
        }
        DescribedContainer container = containers.get(containers.size() - 1);
        if (key.isEmpty()) {
            container.other(text);
        } else {
            container.field(key, value);
        }
        return true;
    }

    private @Nullable Integer count(String field) {
        String value = fields.getOrDefault(field, "");
        return value.matches("\\d{1,9}") ? Integer.valueOf(value) : null;
    }
}

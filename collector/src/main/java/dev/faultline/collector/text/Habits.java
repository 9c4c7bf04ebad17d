package dev.faultline.collector.text;

import dev.faultline.collector.Format;
import dev.faultline.collector.logs.Envelopes;
import dev.faultline.collector.time.Dating;
import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.Place;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** What a first look at a file showed: who wrote it, and how its lines were wrapped. */
public final class Habits {
    public static final Habits NONE = new Habits(Context.NONE, 0, Integer.MAX_VALUE, false);

    private static final int NARROWEST_TERMINAL = 70;
    static final Pattern OWN_NODE = Pattern.compile(
            "(?:Determined node name:|Using NODENAME environment for node name|Using node name:|Building new node resource Name=|Kubernetes Subnet Manager -|(?:Attempting to register|Successfully registered) node(?:\" node=)?) ?\"?([a-z0-9][a-z0-9.-]{1,252})");
    /** Lines that only one program writes. */
    private static final Map<String, Pattern> VOICES = Map.of(
            "coredns", Pattern.compile("CoreDNS-\\d|] plugin/\\w+: "),
            "calico-node", Pattern.compile("]\\[\\d+] (?:startup/|felix/|confd/|startup\\.go)"),
            "kube-flannel",
                    Pattern.compile("Starting kube subnet manager|Created subnet manager|CLI flags config: \\{etcd"),
            "cilium-agent", Pattern.compile("subsys=(?:daemon|k8s-watcher|datapath|endpoint)"),
            "weave", Pattern.compile("\\[kube-peers]"),
            "kube-proxy", Pattern.compile("Using (?:iptables|ipvs|nftables) Proxier"),
            "kubelet",
                    Pattern.compile(
                            " (?:kubelet|kubelet_node_status|pod_workers|kuberuntime_manager|eviction_manager)\\.go:\\d"));

    private final Context context;
    private final int wrapWidth;
    private final int widest;
    private final boolean onlyTable;

    private Habits(Context context, int wrapWidth, int widest, boolean onlyTable) {
        this.context = context;
        this.wrapWidth = wrapWidth;
        this.widest = widest;
        this.onlyTable = onlyTable;
    }

    public static Habits survey(String name, Lines sample, Dating dates) {
        List<Line> lines = new ArrayList<>();
        for (Line line = sample.next(); line != null; line = sample.next()) {
            lines.add(line);
        }
        sample.unread(lines);
        Set<String> nodes = new HashSet<>();
        Set<String> voices = new HashSet<>();
        Set<Long> starts = new HashSet<>();
        Tally tally = new Tally();
        TextReader reader = new TextReader(sample, dates, NONE, tally, entry -> {
            if (entry.body() instanceof Body.Log log && entry.place().node() == null && starts.size() < 500) {
                OWN_NODE.matcher(log.message()).results().forEach(node -> nodes.add(node.group(1)));
                VOICES.forEach((voice, pattern) -> {
                    if (pattern.matcher(log.message()).find()) {
                        voices.add(voice);
                    }
                });
                starts.add(entry.line());
            }
        });
        reader.read();
        if (nodes.isEmpty() && !reader.sawHost()) {
            lines.stream()
                    .limit(500)
                    .map(line -> Envelopes.doubtfulHost(line.text()))
                    .filter(Objects::nonNull)
                    .forEach(nodes::add);
        }
        Context named = Origins.ofPath(name);
        boolean single = !tally.formats().containsKey(Format.COMMAND);
        String program = named.program() == null && single && voices.size() == 1
                ? voices.iterator().next()
                : named.program();
        Place place = named.logs().withNode(nodes.size() == 1 ? nodes.iterator().next() : null);
        return new Habits(
                Context.ofLogs(place, program),
                wrapWidth(reader.widthsBeforePlainLines()),
                lines.stream().mapToInt(line -> line.text().length()).max().orElse(0),
                tally.plainLines() == 0 && tally.formats().keySet().equals(Set.of(Format.TABLE)));
    }

    Context context() {
        return context;
    }

    /** The column at which a terminal broke its lines, or 0. */
    int wrapWidth() {
        return wrapWidth;
    }

    int widest() {
        return widest;
    }

    boolean onlyTable() {
        return onlyTable;
    }

    /** A terminal breaks every line at one column, which shows as one less where it broke after a space. */
    private static int wrapWidth(Map<Integer, Integer> widths) {
        int total = widths.entrySet().stream()
                .filter(width -> width.getKey() >= NARROWEST_TERMINAL)
                .mapToInt(Map.Entry::getValue)
                .sum();
        int best = 0;
        int bestCount = 0;
        for (int width : new TreeSet<>(widths.keySet())) {
            int count = widths.getOrDefault(width, 0) + widths.getOrDefault(width - 1, 0);
            if (width >= NARROWEST_TERMINAL && count >= bestCount) {
                best = width;
                bestCount = count;
            }
        }
        boolean common = best == 80 || best == 120 || best == 132;
        return (bestCount >= 2 || common) && bestCount * 2 > total ? best : 0;
    }
}

package dev.faultline.bench.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.faultline.schemas.Resources;
import dev.faultline.schemas.observation.Level;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What a node logs when one thing happens. The wordings are in the resource of the same name. */
public enum Episode {
    POD_STARTS,
    POD_STOPS,
    /** What a node says with no pod changing: periodic work, and errors that mean nothing. */
    HOUSEKEEPING,
    CREDENTIALS_REJECTED,
    ADDRESSES_EXHAUSTED,
    CONFIG_BROKEN,
    CONNTRACK_FULL;

    private static final DateTimeFormatter KLOG_TIME =
            DateTimeFormatter.ofPattern("MMdd HH:mm:ss.SSSSSS", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final Map<String, byte[]> RESOURCES = Resources.under(Episode.class, "episodes");
    private static final Map<Episode, List<Wording>> WORDINGS = new ConcurrentHashMap<>();

    /** Pieces at odd positions name a value. */
    private record Wording(String program, Level level, List<String> pieces) {}

    public List<Line> lines(Pod pod, long time) {
        Instant moment = Instant.ofEpochMilli(time);
        String klog = KLOG_TIME.format(moment) + "     812";
        String iso = moment.toString();
        List<Line> lines = new ArrayList<>();
        for (Wording wording : WORDINGS.computeIfAbsent(this, Episode::read)) {
            StringBuilder message = new StringBuilder();
            for (int i = 0; i < wording.pieces().size(); i++) {
                String piece = wording.pieces().get(i);
                message.append(i % 2 == 0 ? piece : value(piece, pod, klog, iso));
            }
            lines.add(new Line(time, pod.node(), wording.program(), wording.level(), message.toString()));
        }
        return lines;
    }

    private static String value(String name, Pod pod, String klog, String iso) {
        return switch (name) {
            case "klog" -> klog;
            case "time" -> iso;
            case "node" -> pod.node();
            case "namespace" -> pod.namespace();
            case "pod" -> pod.name();
            case "uid" -> pod.uid();
            case "sandbox" -> pod.sandbox();
            case "container" -> pod.container();
            case "volume" ->
                "kube-api-access-" + pod.name().substring(pod.name().length() - 5);
            default -> throw new IllegalArgumentException("unknown value " + name);
        };
    }

    /** Each line of the resource is a program, a level and the message. */
    private List<Wording> read() {
        byte[] resource =
                requireNonNull(RESOURCES.get(name().toLowerCase(Locale.ROOT).replace('_', '-') + ".txt"));
        return new String(resource, UTF_8)
                .lines()
                .map(line -> line.split(" ", 3))
                .map(fields -> {
                    Level level = Level.valueOf(fields[1].toUpperCase(Locale.ROOT));
                    String header = switch (fields[0]) {
                        case "kubelet" -> level.name().charAt(0) + "%klog% ";
                        case "containerd" -> "time=\"%time%\" level=" + fields[1] + " ";
                        default -> "";
                    };
                    return new Wording(fields[0], level, List.of((header + fields[2]).split("%")));
                })
                .toList();
    }
}

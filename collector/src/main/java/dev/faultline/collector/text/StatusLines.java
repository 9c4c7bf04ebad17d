package dev.faultline.collector.text;

import dev.faultline.collector.Entry;
import dev.faultline.collector.kubectl.TableHeader;
import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.Place;
import dev.faultline.schemas.observation.Timing;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the status fields and table cells that show trouble by themselves. It goes by single lines, so it also works on
 * output that was cut off, or that no reader understands. Blocks that may hold a Secret's values are left out.
 */
public final class StatusLines {
    private static final String BAD_STATE = "Pending|Terminating|Failed|Lost|Unknown|NotReady|Unhealthy|Evicted|Error"
            + "|OOMKilled|Unschedulable|ContainerCreating|PodInitializing|ContainerCannotRun|ContainerStatusUnknown"
            + "|Init:\\S{1,40}|(?:Err|Failed|Invalid|OutOf)\\w{1,40}|[A-Z]\\w{1,40}(?:BackOff|Error|Failed|Exceeded)";
    private static final Pattern FIELD = Pattern.compile("(?:- )?\"?(?:"
            + "(?:[Ss]tatus|[Pp]hase|[Rr]eason)\"?: *\"?(?:" + BAD_STATE + ")\\b.{0,60}"
            + "|(?:Exit Code|exitCode)\"?: *[1-9]\\d{0,2},?"
            + "|(?:Ready|Available|PodScheduled|Initialized):? +(?:False|Unknown)\\b.*"
            + "|\\w*(?:Failure|Failed|Pressure) +True\\b.*"
            + "|Pods Status(?:es)?:.* [1-9]\\d* Failed"
            + "|Restart Count: +[1-9]\\d+"
            + "|deletionTimestamp\"?: *\"?\\d\\S{0,30}"
            + "|(?:Endpoints|Address):(?: +<none>)?"
            + "|message\"?: ['\"]containers with \\w+ status: [\\[\\]\\w -]+['\",]*"
            + "|Replicas:.*\\| (?:[1-9]\\d* unavailable|[1-9]\\d* total \\| 0 available.*)"
            + "|.*(?:\\b(?:CrashLoopBackOff|ImagePullBackOff|ErrImagePull|OOMKilled)\\b|<unknown> ?/).*"
            + "|Active: (?:failed|inactive|activating \\(auto-restart).*"
            + "|.*\"reason\":\"Failed\\w{1,40}\".*)");
    private static final Pattern CELL = Pattern.compile(
            "^[a-z0-9]\\S*(?:\\s++\\S++){0,4}?\\s{2,}+(?:(?:" + BAD_STATE + ")(?:[\\s,]|$)|<pending>"
                    + "|0/[1-9]\\d*\\s(?!\\s*Completed)|False \\()|^[a-z0-9]\\S*(?:\\s++\\S++)?\\s{2,}+<none>\\s+\\d\\w*$");
    private static final Pattern LABEL = Pattern.compile("([A-Z][\\w -]{0,30}):(?: |$)");
    private static final Pattern TAINT =
            Pattern.compile("\\.io/(?:not-ready|unreachable|\\w+-(?:pressure|unavailable)):");
    private static final Pattern SHARE = Pattern.compile("(\\d+)/(\\d+)");
    private static final int LONGEST = 1_000;

    private StatusLines() {}

    public static void find(Lines lines, Timing timing, Consumer<Entry> sink) {
        String label = "";
        TableHeader header = TableHeader.NONE;
        List<Line> all =
                Stream.generate(lines::next).takeWhile(Objects::nonNull).toList();
        for (Line line : UnparsedDocuments.withoutPrivateBlocks(all, true)) {
            String text = withoutBars(line.text().strip());
            Matcher labelled = LABEL.matcher(text);
            label = labelled.lookingAt() ? labelled.group(1) : label;
            if (text.isEmpty() || (TableHeader.matches(text) && !text.startsWith("-"))) {
                header = new TableHeader(text);
            } else if (text.length() <= LONGEST && (showsTrouble(text, label) || isShort(header, text))) {
                Body body = new Body.Log(null, null, text.replaceAll("\\s+", " "));
                sink.accept(new Entry(line.number(), timing, Place.NOWHERE, body));
            }
        }
    }

    /** A table that was pasted as Markdown. */
    private static String withoutBars(String text) {
        return text.startsWith("|") ? text.replace("|", "  ").strip() : text;
    }

    /** A pod's tolerations are worded like a node's taints, so those go by the label above them. */
    private static boolean showsTrouble(String text, String label) {
        return FIELD.matcher(text).matches()
                || CELL.matcher(text).find()
                || (label.equals("Taints") && TAINT.matcher(text).find());
    }

    /** A row with less than its object asks for, or with many restarts. A DaemonSet that desires nothing fits no node. */
    private static boolean isShort(TableHeader header, String row) {
        Map<String, String> cells = header.cells(row);
        String desired = cells.getOrDefault("DESIRED", "");
        String ready = cells.getOrDefault("READY", cells.getOrDefault("AVAILABLE", cells.getOrDefault("CURRENT", "")));
        Matcher share = SHARE.matcher(ready);
        return (!desired.isEmpty() && !ready.isEmpty() && !desired.equals(ready))
                || (desired.equals("0") && cells.containsKey("NODE SELECTOR"))
                || (share.matches() && !share.group(1).equals(share.group(2)) && !cells.containsValue("Completed"))
                || ready.equals("False")
                || cells.getOrDefault("RESTARTS", "").matches("[1-9]\\d+\\b.*")
                || (header.has("ADDRESS")
                        && row.contains("  ")
                        && cells.getOrDefault("ADDRESS", "").isEmpty())
                || "0".equals(cells.get("ALLOWED DISRUPTIONS"));
    }
}

package dev.faultline.analyzer.classify;

import static java.util.Objects.requireNonNullElse;

import dev.faultline.schemas.observation.Place;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The pods and the sandbox that a message names, in the ways that the kubelet and the runtimes write them. */
record Mentions(List<Place> pods, @Nullable String sandbox) {
    static final Mentions NONE = new Mentions(List.of(), null);

    private static final String POD = "(?<pod>[a-z0-9][a-z0-9.-]{0,252}+)";
    private static final String NAMESPACE = "(?<namespace>[a-z0-9][a-z0-9-]{0,62}+)";
    private static final String UID = "(?<uid>[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{32}(?![0-9a-f]))";
    private static final int MOST_PODS = 500;
    private static final int SANDBOX_DIGITS = 13;

    private record Form(String hint, Pattern pattern) {
        Form(String hint, String pattern) {
            this(hint, Pattern.compile(pattern));
        }
    }

    private static final List<Form> NAMED = List.of(
            new Form("pod=", "\\bpod=\"?" + NAMESPACE + "/" + POD),
            new Form("Metadata{", "PodSandboxMetadata\\{Name:" + POD + ",Uid:[^,]{0,40},Namespace:" + NAMESPACE),
            new Form("name:", "\\bname:\"" + POD + "\" +(?:uid:\"[^\"]{0,40}\" +)?namespace:\"" + NAMESPACE),
            new Form("_", "(?<![\\w.-])" + POD + "_" + NAMESPACE + "\\([0-9a-f]{8}"),
            new Form("k8s_", "sandbox k8s_" + POD + "_" + NAMESPACE + "_"),
            new Form("_", "[Pp]od \"?" + POD + "_" + NAMESPACE + "(?:\"|\\s|_[0-9a-f]{8})"),
            new Form("od ", "\\b[Pp]od [\"\\[]?" + NAMESPACE + "/" + POD + "(?![/\\w])"),
            new Form("K8S_POD", "K8S_POD_NAMESPACE=" + NAMESPACE + ";K8S_POD_NAME=" + POD),
            new Form("(UID", "pod \"" + POD + "\" \\(UID(?<namespace>)"));
    private static final Pattern NODE = Pattern.compile(
            "\\bnode(?:[ =]\"([a-z0-9][a-z0-9.-]{1,252}+)\"| (?=[a-z.-]{1,252}+\\d)([a-z0-9.-]{1,252}[a-z0-9])(?:[ ,]|$))");
    private static final Pattern POD_LIST = Pattern.compile("\\bpods=\\[");
    private static final Pattern LISTED_POD = Pattern.compile("\\G[\", ]{0,4}" + NAMESPACE + "/" + POD);
    private static final Pattern POD_UID = Pattern.compile(
            "(?:[Pp]odUID=\"?|\\bU(?:id|ID): ?\"?|\\buid:\"|/pods/|\\bpod \"?|Sandbox\" for \"|[a-z0-9]\\(|\\{\"?ID\"?:\"?)"
                    + UID);
    private static final Pattern SANDBOX = Pattern.compile(
            "(?:[Ss]andbox(?:ID| id| for| container)?[ =:]{1,2}\"?|\"ID\":\"|\\bID:|Data\"?:\"?|_\\d\\()([0-9a-f]{64})");

    static Mentions in(String text) {
        Matcher sandbox = SANDBOX.matcher(text);
        return new Mentions(podsIn(text), sandbox.find() ? sandbox.group(1).substring(0, SANDBOX_DIGITS) : null);
    }

    /** A node that the text speaks of. It may be the writer's own or another, so it is only a last resort. */
    static Optional<String> nodeIn(String text) {
        return NODE.matcher(text)
                .results()
                .map(node -> requireNonNullElse(node.group(1), node.group(2)))
                .findFirst();
    }

    /** The first pod, or only a UID, or nowhere. */
    Place first() {
        return pods.isEmpty() ? Place.NOWHERE : pods.get(0);
    }

    private static List<Place> podsIn(String text) {
        Matcher list = POD_LIST.matcher(text);
        if (text.contains("pods=[") && list.find()) {
            return LISTED_POD
                    .matcher(text.substring(list.end()))
                    .results()
                    .limit(MOST_PODS)
                    .map(pod -> Place.ofPod(pod.group(1), pod.group(2)))
                    .toList();
        }
        Matcher uid = POD_UID.matcher(text);
        String podUid = uid.find() ? uid.group("uid") : null;
        for (Form form : NAMED) {
            Matcher named = text.contains(form.hint()) ? form.pattern().matcher(text) : null;
            if (named != null && named.find()) {
                return List.of(Place.ofPod(named.group("namespace"), named.group("pod"))
                        .withPodUid(podUid));
            }
        }
        return podUid == null ? List.of() : List.of(Place.NOWHERE.withPodUid(podUid));
    }
}

package dev.faultline.collector.text;

import dev.faultline.schemas.observation.Place;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells whose log a file or a section is, from the paths and banners that Kubernetes and its tools give them. */
final class Origins {
    private static final String NAME = "[a-z0-9][a-z0-9.-]{0,252}";
    private static final String GENERATED_POD =
            "[a-z][a-z0-9-]{1,200}?(?:-[a-z0-9]{8,10})?-(?=[a-z]{0,4}\\d|[^aeiou\\W]{5})[a-z0-9]{5}";
    private static final List<Pattern> POD_PATHS = Stream.of(
                    "(?<namespace>NAME)_(?<pod>NAME)_[0-9a-f-]{32,36}/(?<container>NAME)/\\d+\\.log[^/]*",
                    "(?<pod>NAME)_(?<namespace>NAME)_(?<container>NAME)-[0-9a-f]{64}\\.log",
                    "namespaces/(?<namespace>NAME)/pods/(?<pod>NAME)/(?<container>NAME)/NAME/logs/[^/]+",
                    "(?<namespace>NAME)/(?<pod>" + GENERATED_POD + ")/logs\\.txt(?<container>)",
                    "(?<namespace>)(?<pod>" + GENERATED_POD
                            + ")(?:[-_.](?<container>[a-z][a-z0-9-]{0,62}))?\\.(?:log|txt)(?:\\.gz)?")
            .map(pattern -> Pattern.compile("(?:^|/)" + pattern.replace("NAME", NAME) + "$"))
            .toList();
    private static final Pattern PROGRAM_FILE = Pattern.compile(
            "(?:^|/)(kubelet|containerd|crio|dockerd?|etcd|coredns|kube-(?:proxy|apiserver|scheduler|controller-manager|flannel|router)|calico-node|flanneld?|cilium(?:-agent)?|ipamd|aws-node|dmesg|kern)(?:[._-][^/]{0,60})?$");
    private static final Pattern DUMP_BANNER = Pattern.compile(
            "==== START logs for (?:container (?<container>\\S+) of pod )?(?<namespace>[^\\s/]+)/(?<pod>\\S+) ====");
    private static final Pattern SECTION_BANNER = Pattern.compile("==> (.{1,500}?)(?: \\[\\w*])? <==");
    private static final Pattern UNIT_BANNER = Pattern.compile("[●×○*]? ?([\\w.@-]{1,100})\\.service - .*");

    private Origins() {}

    static Context ofPath(String path) {
        String tail = path.substring(Math.max(0, path.length() - 700)).replace('\\', '/');
        for (Pattern pattern : POD_PATHS) {
            Matcher pod = pattern.matcher(tail);
            if (pod.find()) {
                return ofPod(pod);
            }
        }
        Matcher program = PROGRAM_FILE.matcher(tail);
        return program.find()
                ? Context.ofLogs(Place.NOWHERE, program.group(1).replaceFirst("dmesg|kern", "kernel"))
                : Context.NONE;
    }

    /** Null if the line is no banner. */
    static @Nullable Context ofBanner(String text) {
        Matcher banner = DUMP_BANNER.matcher(text);
        if (banner.matches()) {
            return ofPod(banner);
        }
        if (banner.usePattern(SECTION_BANNER).matches()) {
            return ofPath(banner.group(1));
        }
        if (banner.usePattern(UNIT_BANNER).matches()) {
            return Context.ofLogs(Place.NOWHERE, banner.group(1));
        }
        return text.startsWith("==== END logs for ") ? Context.NONE : null;
    }

    private static Context ofPod(Matcher pod) {
        return Context.ofLogs(
                Place.ofPod(pod.group("namespace"), pod.group("pod")).withContainer(pod.group("container")), null);
    }
}

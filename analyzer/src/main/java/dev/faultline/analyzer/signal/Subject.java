package dev.faultline.analyzer.signal;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.faultline.schemas.observation.Place;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Something that passes steps. Inputs often leave out the {@code qualifier}, a namespace or a host's domain, so an
 * empty one fits any.
 */
public record Subject(String kind, String name, String qualifier) {
    private static final Pattern ADDRESS = Pattern.compile("[\\d.]+");

    public static Subject object(String kind, String name, @Nullable String namespace) {
        return new Subject(kind, name, requireNonNullElse(namespace, ""));
    }

    public static Subject pod(String name, @Nullable String namespace) {
        return object("Pod", name, namespace);
    }

    public static Subject podUid(String uid) {
        return new Subject("uid", uid, "");
    }

    public static Subject sandbox(String id) {
        return new Subject("sandbox", id, "");
    }

    public static Subject workload(String name, @Nullable String namespace) {
        return object("workload", name, namespace);
    }

    public static Subject everyOne(String kind, @Nullable String namespace) {
        return object("kind", kind, namespace);
    }

    public static Subject source(String name) {
        return new Subject("source", name, "");
    }

    public static Subject namespace(@Nullable String name) {
        return new Subject("Namespace", requireNonNullElse(name, ""), "");
    }

    /** The node of a log that names none is a subject too. */
    public static Subject node(@Nullable String name) {
        String known = requireNonNullElse(name, "").toLowerCase(Locale.ROOT);
        int dot = known.indexOf('.');
        return dot < 0 || ADDRESS.matcher(known).matches()
                ? new Subject("Node", known, "")
                : new Subject("Node", known.substring(0, dot), known.substring(dot + 1));
    }

    /** The object of pasted {@code describe} events whose heading was left out. */
    public static Subject unnamed(Channel channel) {
        return new Subject("unnamed", channel.source(), requireNonNullElse(channel.file(), ""));
    }

    /** The most specific subject that the place names. */
    public static Subject of(Place place) {
        if (place.pod() != null) {
            return pod(place.pod(), place.namespace());
        }
        if (place.podUid() != null) {
            return podUid(place.podUid());
        }
        return place.workload() != null ? workload(place.workload(), place.namespace()) : node(place.node());
    }

    public String key() {
        return Keys.of(kind, name, qualifier);
    }

    public Subject unqualified() {
        return new Subject(kind, name, "");
    }

    /** Whether it stands for a pod, by name, UID or sandbox. */
    @JsonIgnore
    public boolean isOfPod() {
        return kind.equals("Pod") || kind.equals("uid") || isSandbox();
    }

    @JsonIgnore
    public boolean isSandbox() {
        return kind.equals("sandbox");
    }
}

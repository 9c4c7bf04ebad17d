package dev.faultline.analyzer.signal;

import dev.faultline.schemas.observation.Place;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Links and milestones of pods, each as one short line. Most pods never fail, so most of these are never read: they
 * travel and are kept in bulk, and only a line's heading is looked at until a finding needs its pod.
 *
 * <p>A line is words with one space between them. The heading is the subject's kind and name. Then come its qualifier and
 * the time, and either {@code at} with the node, namespace, workload, pod and UID, or {@code passed} with the steps.
 */
public record Notes(List<String> lines) implements Fact {
    private static final String LINK = "at";
    private static final String MILESTONE = "passed";
    private static final int FIRST_DETAIL = 5;

    /** Null if the fact must travel by itself. */
    public static @Nullable String lineOf(Fact.Cumulative fact) {
        if (fact instanceof Link link && link.subject().isOfPod()) {
            Place place = link.place();
            return line(
                    link.subject(),
                    link.time(),
                    LINK,
                    Arrays.asList(place.node(), place.namespace(), place.workload(), place.pod(), place.podUid()));
        }
        if (fact instanceof Milestone milestone && milestone.subject().isOfPod()) {
            List<Long> times = milestone.steps().values().stream().findFirst().orElse(List.of());
            boolean atOnce = times.size() == 1
                    && Collections.frequency(milestone.steps().values(), times)
                            == milestone.steps().size();
            return atOnce
                    ? line(
                            milestone.subject(),
                            times.get(0),
                            MILESTONE,
                            milestone.steps().keySet())
                    : null;
        }
        return null;
    }

    public static Fact.Cumulative factOf(String line) {
        List<String> words = List.of(line.split(" ", -1));
        Subject subject = new Subject(words.get(0), words.get(1), words.get(2));
        long time = Long.parseLong(words.get(3));
        List<String> details = words.subList(FIRST_DETAIL, words.size());
        if (words.get(FIRST_DETAIL - 1).equals(MILESTONE)) {
            return Milestone.of(subject, details, time);
        }
        Place place = new Place(details.get(0), details.get(1), details.get(2), details.get(3), details.get(4), null);
        return new Link(subject, place, time);
    }

    public static String qualifierOf(String line) {
        int start = headingOf(line).length();
        return line.substring(start, line.indexOf(' ', start));
    }

    public static Class<? extends Fact.Cumulative> typeOf(String line) {
        int verb = 0;
        for (int word = 1; word < FIRST_DETAIL; word++) {
            verb = line.indexOf(' ', verb) + 1;
        }
        return line.startsWith(MILESTONE, verb) ? Milestone.class : Link.class;
    }

    /** The {@link Subject#heading} that the line starts with. */
    public static String headingOf(String line) {
        return line.substring(0, line.indexOf(' ', line.indexOf(' ') + 1) + 1);
    }

    private static @Nullable String line(
            Subject subject, long time, String verb, Collection<? extends @Nullable String> details) {
        boolean plain = isWord(subject.name()) && isWord(subject.qualifier());
        StringBuilder line = new StringBuilder(160);
        line.append(subject.kind())
                .append(' ')
                .append(subject.name())
                .append(' ')
                .append(subject.qualifier());
        line.append(' ').append(time).append(' ').append(verb);
        for (String detail : details) {
            plain &= detail == null || isWord(detail);
            line.append(' ').append(detail == null ? "" : detail);
        }
        return plain ? line.toString() : null;
    }

    private static boolean isWord(String text) {
        return text.indexOf(' ') < 0;
    }
}

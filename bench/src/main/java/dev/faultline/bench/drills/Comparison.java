package dev.faultline.bench.drills;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.faultline.schemas.incident.Incident;
import dev.faultline.schemas.incident.Status;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.LongStream;

/** Holds every published revision against the outcomes of an undisturbed run, in which each cause has one incident. */
final class Comparison {
    private Comparison() {}

    record Revision(String id, long number, Outcome outcome) {
        static Revision of(Incident incident) {
            return new Revision(incident.id(), incident.revision(), Outcome.of(incident));
        }
    }

    /** Empty if they agree. */
    static List<String> differences(List<Outcome> expected, List<Revision> published) {
        List<String> differences = new ArrayList<>(irreparable(expected, published));
        for (Outcome wanted : expected) {
            List<Revision> own = of(wanted, published);
            if (own.isEmpty()) {
                differences.add("lost: " + wanted);
            } else if (!own.get(own.size() - 1).outcome().equals(wanted)) {
                differences.add("different: " + own.get(own.size() - 1).outcome() + ", not " + wanted);
            }
        }
        return differences;
    }

    /** The differences that no later revision could mend. */
    static List<String> irreparable(List<Outcome> expected, List<Revision> published) {
        List<String> differences = new ArrayList<>();
        published.stream()
                .map(revision -> revision.outcome().cause())
                .distinct()
                .filter(cause ->
                        expected.stream().noneMatch(wanted -> wanted.cause().equals(cause)))
                .forEach(cause -> differences.add("unexpected: " + cause));
        published.stream()
                .collect(groupingBy(Revision::id, LinkedHashMap::new, mapping(Revision::number, toList())))
                .forEach((id, numbers) -> {
                    if (!numbers.equals(
                            LongStream.rangeClosed(1, numbers.size()).boxed().toList())) {
                        differences.add("misnumbered: " + id + " has the revisions " + numbers);
                    }
                });
        for (Outcome wanted : expected) {
            List<Revision> own = of(wanted, published);
            List<String> ids = own.stream().map(Revision::id).distinct().toList();
            if (ids.size() > 1) {
                differences.add("doubled: " + wanted.cause() + " has the ids " + ids);
            }
            for (int i = 0; i < own.size(); i++) {
                Outcome outcome = own.get(i).outcome();
                if (outcome.count() > wanted.count()) {
                    differences.add("counted twice: " + outcome + ", not " + wanted);
                }
                boolean reopened =
                        i + 1 < own.size() && own.get(i + 1).outcome().status() == Status.OPEN;
                if (outcome.status() != Status.OPEN
                        && (reopened || outcome.status() != wanted.status() || outcome.count() < wanted.count())) {
                    differences.add("closed early: revision " + own.get(i).number() + " is " + outcome
                            + ", and the end is " + wanted);
                }
            }
        }
        return differences;
    }

    private static List<Revision> of(Outcome wanted, List<Revision> published) {
        return published.stream()
                .filter(revision -> revision.outcome().cause().equals(wanted.cause()))
                .toList();
    }
}

package dev.faultline.bench.collectors;

import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.ObjectState;
import dev.faultline.schemas.observation.Observation;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** What Kafka holds of a {@link ScriptedApi}'s cluster. */
final class ClusterAccount {
    private final ScriptedObjects objects;
    private final Map<Integer, BitSet> states = new HashMap<>();
    private final Map<Integer, BitSet> events = new HashMap<>();
    private final BitSet deleted = new BitSet();
    private final Set<String> otherObjects = new HashSet<>();
    private int gaps;

    ClusterAccount(ScriptedObjects objects) {
        this.objects = objects;
    }

    void note(Observation observation) {
        String uid = observation.place().podUid();
        if (Arrivals.isGap(observation)) {
            gaps++;
        } else if (observation.body() instanceof ObjectState state
                && !state.objectKind().equals("Pod")) {
            otherObjects.add(state.objectKind() + "/" + state.name());
        } else if (uid != null && observation.place().node() != null) {
            int pod = ScriptedObjects.numberOf(uid);
            if (observation.body() instanceof ObjectState state) {
                of(states, state.containers().get(0).restarts()).set(pod);
            } else if (observation.body() instanceof Body.Event event) {
                of(events, (int) event.count()).set(pod);
            } else if (observation.body() instanceof Body.Change change
                    && change.action().equals("deleted")) {
                deleted.set(pod);
            }
        }
    }

    /** How many objects other than pods, and how many of the round's states, events and deletions, have not arrived or have come wrongly. */
    long missing(int round) {
        return (1L + ScriptedObjects.ONE_FOR_EACH_WORKLOAD.size()) * objects.nodes()
                - otherObjects.size()
                + IntStream.range(0, objects.pods())
                        .mapToLong(pod -> ScriptedObjects.exists(pod, round)
                                ? count(!of(states, round).get(pod))
                                        + count(round % 2 == 1
                                                && !of(events, round).get(pod))
                                        + count(deleted.get(pod))
                                : count(!deleted.get(pod)))
                        .sum();
    }

    int gaps() {
        return gaps;
    }

    private static BitSet of(Map<Integer, BitSet> rounds, int round) {
        return rounds.computeIfAbsent(round, absent -> new BitSet());
    }

    private static int count(boolean wrong) {
        return wrong ? 1 : 0;
    }
}

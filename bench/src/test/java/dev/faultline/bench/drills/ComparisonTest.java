package dev.faultline.bench.drills;

import static org.assertj.core.api.Assertions.assertThat;

import dev.faultline.schemas.incident.Status;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ComparisonTest {
    private static final Outcome LASTING = new Outcome("node.conntrack-full", List.of("a", "b"), Status.OPEN, 20);
    private static final Outcome PASSING = new Outcome("cni.unauthorized", List.of("c"), Status.RESOLVED, 8);

    private final List<Comparison.Revision> published = new ArrayList<>(List.of(
            revision("x", 1, LASTING, Status.OPEN, 3), revision("y", 1, PASSING, Status.OPEN, 2),
            revision("y", 2, PASSING, Status.RESOLVED, 8), revision("x", 2, LASTING, Status.OPEN, 20)));

    @Test
    void theSameEndIsNoDifference() {
        assertThat(differences()).isEmpty();
    }

    @Test
    void aLostIncident() {
        published.removeIf(revision -> revision.id().equals("y"));
        assertThat(differences()).containsExactly("lost");
    }

    @Test
    void lostLinesMayStillCome() {
        published.set(3, revision("x", 2, LASTING, Status.OPEN, 19));
        assertThat(differences()).containsExactly("different");
        assertThat(Comparison.irreparable(List.of(LASTING, PASSING), published)).isEmpty();
    }

    @Test
    void aLostNode() {
        published.set(3, new Comparison.Revision("x", 2, new Outcome(LASTING.cause(), List.of("a"), Status.OPEN, 20)));
        assertThat(differences()).containsExactly("different");
    }

    @Test
    void aDoubledIncidentOrAChangedId() {
        published.add(revision("z", 1, LASTING, Status.OPEN, 20));
        assertThat(differences()).containsExactly("doubled");
    }

    @Test
    void aLineCountedTwiceEvenIfTheEndIsRight() {
        published.set(0, revision("x", 1, LASTING, Status.OPEN, 21));
        assertThat(differences()).containsExactly("counted twice");
    }

    @Test
    void aLastingIncidentThatWasClosedForAWhile() {
        published.set(0, revision("x", 1, LASTING, Status.RESOLVED, 3));
        assertThat(differences()).containsExactly("closed early");
    }

    @Test
    void anIncidentThatClosedBeforeItsLastLine() {
        published.set(1, revision("y", 1, PASSING, Status.RESOLVED, 7));
        assertThat(differences()).containsExactly("closed early");
    }

    @Test
    void anIncidentThatReopened() {
        published.add(revision("y", 3, PASSING, Status.OPEN, 8));
        published.add(revision("y", 4, PASSING, Status.RESOLVED, 8));
        assertThat(differences()).containsExactly("closed early");
    }

    @Test
    void anIncidentThatNeverClosed() {
        published.remove(2);
        assertThat(differences()).containsExactly("different");
    }

    @Test
    void aRepeatedOrSkippedRevision() {
        published.add(revision("x", 2, LASTING, Status.OPEN, 20));
        published.add(revision("y", 4, PASSING, Status.RESOLVED, 8));
        assertThat(differences()).containsExactly("misnumbered", "misnumbered");
    }

    @Test
    void anIncidentThatNoFaultExplains() {
        published.add(new Comparison.Revision("z", 1, new Outcome("monitor.source-gap", List.of(), Status.OPEN, 1)));
        assertThat(differences()).containsExactly("unexpected");
    }

    private List<String> differences() {
        return Comparison.differences(List.of(LASTING, PASSING), published).stream()
                .map(text -> text.substring(0, text.indexOf(':')))
                .toList();
    }

    private static Comparison.Revision revision(String id, long number, Outcome of, Status status, long count) {
        return new Comparison.Revision(id, number, new Outcome(of.cause(), of.nodes(), status, count));
    }
}

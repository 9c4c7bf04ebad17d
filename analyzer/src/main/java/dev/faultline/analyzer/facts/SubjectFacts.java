package dev.faultline.analyzer.facts;

import dev.faultline.analyzer.incremental.Dependencies;
import dev.faultline.analyzer.incremental.Scheduler;
import dev.faultline.analyzer.signal.Fact;
import dev.faultline.analyzer.signal.Link;
import dev.faultline.analyzer.signal.Milestone;
import dev.faultline.analyzer.signal.Notes;
import dev.faultline.analyzer.signal.Subject;
import dev.faultline.analyzer.state.NoteLog;
import dev.faultline.analyzer.state.Store;
import dev.faultline.analyzer.state.SubjectTable;
import dev.faultline.analyzer.state.Table;
import dev.faultline.schemas.observation.ObjectRef;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/** The links and milestones of a cluster. Those of pods that no task has asked about stay unparsed, as notes. */
public final class SubjectFacts {
    /** A listing can overtake the states that it follows, which are in other partitions. It counts this long after it came. */
    private static final long OVERTAKING_MILLIS = 5_000;

    private final Scheduler scheduler;
    private final SubjectTable<Milestone> milestones;
    private final SubjectTable<Link> links;
    private final NoteLog notes;
    private final Dependencies readers;

    SubjectFacts(String cluster, Store store, Scheduler scheduler) {
        this.scheduler = scheduler;
        milestones = new SubjectTable<>(store.table("milestones/" + cluster, Milestone.class), Milestone::subject);
        links = new SubjectTable<>(store.table("links/" + cluster, Link.class), Link::subject);
        notes = new NoteLog(store.table("notes/" + cluster, Notes.class));
        readers = new Dependencies(scheduler);
    }

    /** When the subject passed each step. */
    public Passes passesOf(Subject subject) {
        return new Passes(about(subject, milestones, Milestone.class));
    }

    public List<Link> linksOf(Subject subject) {
        return about(subject, links, Link.class);
    }

    /** The times at which every object of the kind was listed, in the namespace or in all. An empty one fits only all. */
    public NavigableSet<Long> listings(String kind, String namespace, boolean canOvertake) {
        Subject everyOne = Subject.everyOne(kind, namespace);
        readers.read(everyOne.heading(), namespace);
        NavigableSet<Long> listings = new TreeSet<>();
        for (Table.Row<Milestone> row : milestones.fitting(everyOne)) {
            List<Long> times = row.value().steps().getOrDefault(Milestone.LISTED, List.of());
            if (!times.isEmpty()
                    && (!namespace.isEmpty()
                            || row.value().subject().qualifier().isEmpty())) {
                boolean latestCounts = !canOvertake || scheduler.hasReached(row.touched() + OVERTAKING_MILLIS);
                listings.addAll(latestCounts ? times : times.subList(0, times.size() - 1));
            }
        }
        return listings;
    }

    /** The times at which a live source listed every object of the subject's kind, and never showed this one again. */
    public NavigableSet<Long> absences(Subject subject) {
        String namespace = subject.kind().equals(ObjectRef.NODE) ? "" : subject.qualifier();
        return listings(subject.kind(), namespace, true)
                .tailSet(passesOf(subject).latest(Milestone.SEEN), false);
    }

    void add(Notes added, long time) {
        List<String> unread = new ArrayList<>(added.lines().size());
        for (String line : added.lines()) {
            if (!keepIfRead(line, time)) {
                unread.add(line);
            }
        }
        notes.add(new Notes(unread), time);
    }

    void add(Fact.Cumulative fact, long time) {
        if (fact instanceof Link link) {
            if (links.merge(link.key(), link, time, Link::merge)) {
                readers.changed(link.subject().heading(), link.subject().qualifier());
            }
        } else if (fact instanceof Milestone milestone
                && milestones.merge(milestone.key(), milestone, time, Milestone::merge)) {
            readers.changed(milestone.subject().heading(), milestone.subject().qualifier());
        }
    }

    void forgetUnused(long before) {
        notes.forget(before, this::keepIfRead);
        milestones.removeIf(row -> row.touched() < before && !isRead(row.value().subject()));
        links.removeIf(row -> row.touched() < before && !isRead(row.value().subject()));
    }

    private boolean isRead(Subject subject) {
        return readers.isRead(subject.heading(), subject.qualifier());
    }

    private boolean keepIfRead(String note, long time) {
        boolean read = readers.isRead(Notes.headingOf(note), Notes.qualifierOf(note));
        if (read) {
            add(Notes.factOf(note), time);
        }
        return read;
    }

    private <T> List<T> about(Subject subject, SubjectTable<T> table, Class<T> type) {
        readers.read(subject.heading(), subject.qualifier());
        List<T> facts = new ArrayList<>(2);
        table.fitting(subject).forEach(row -> facts.add(row.value()));
        facts.addAll(notes.about(subject, type));
        return facts;
    }
}

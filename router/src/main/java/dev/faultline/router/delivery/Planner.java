package dev.faultline.router.delivery;

import dev.faultline.router.notices.AlertLabels;
import dev.faultline.router.notices.Brief;
import dev.faultline.router.notices.Briefs;
import dev.faultline.router.notices.Notice;
import dev.faultline.router.routes.Facts;
import dev.faultline.router.routes.Mute;
import dev.faultline.router.routes.RoutingTable;
import dev.faultline.router.state.Journal;
import dev.faultline.router.state.Told;
import dev.faultline.router.state.Tracked;
import dev.faultline.schemas.incident.Incident;
import dev.faultline.schemas.incident.Severity;
import dev.faultline.schemas.incident.Status;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Decides what is news to whom. A receiver that has heard of an incident hears of it to its end, whatever routes say later. */
final class Planner {
    private final RoutingTable table;
    private final Journal journal;
    private final BiConsumer<String, Notice> outbox;

    Planner(RoutingTable table, Journal journal, BiConsumer<String, Notice> outbox) {
        this.table = table;
        this.journal = journal;
        this.outbox = outbox;
    }

    /** Notes a revision, and passes on an end, which no mute holds back. Returns the incident if it is open and changed. */
    Optional<Tracked> track(Incident incident, Instant now) {
        Brief brief = Briefs.of(incident);
        Optional<Tracked> known = journal.incident(brief.id());
        if (known.isPresent() && known.get().brief().revision() >= brief.revision()) {
            return Optional.empty();
        }
        if (brief.status() != Status.OPEN) {
            known.ifPresent(tracked -> end(tracked, brief, now));
            return Optional.empty();
        }
        Tracked tracked =
                new Tracked(brief, Facts.of(incident), known.map(Tracked::told).orElse(Map.of()));
        journal.put(tracked);
        return Optional.of(tracked);
    }

    void end(Tracked tracked, Brief last, Instant now) {
        tracked.told().forEach((receiver, told) -> outbox.accept(receiver, Notice.ending(last, now, told.labels())));
        journal.remove(tracked);
    }

    /** Tells each receiver what it does not yet know. Doing so twice adds nothing. */
    void review(Tracked tracked, List<Mute> mutes, Instant now) {
        Set<String> receivers = new LinkedHashSet<>(table.receiversOf(tracked.facts()));
        receivers.addAll(tracked.told().keySet());
        Tracked updated = tracked;
        for (String receiver : receivers) {
            Told told = tracked.told().get(receiver);
            Notice notice = news(tracked.brief(), told, now);
            if (notice != null && mutes.stream().noneMatch(mute -> mute.holdsBack(tracked.facts(), receiver))) {
                outbox.accept(receiver, notice);
                Severity severity = told != null && notice.kind() == Notice.Kind.GREW
                        ? told.severity()
                        : tracked.brief().severity();
                updated = updated.with(
                        receiver,
                        new Told(severity, tracked.brief().reach(), notice.labels(), told != null && told.refused()));
                journal.put(updated);
            }
        }
    }

    private static @Nullable Notice news(Brief brief, @Nullable Told told, Instant now) {
        if (told == null) {
            return Notice.opening(brief, now);
        }
        if (brief.severity().compareTo(told.severity()) < 0) {
            return new Notice(Notice.Kind.ESCALATED, brief, now, AlertLabels.of(brief), told.labels());
        }
        return brief.reach().dwarfs(told.reach())
                ? new Notice(Notice.Kind.GREW, brief, now, told.labels(), null)
                : null;
    }
}

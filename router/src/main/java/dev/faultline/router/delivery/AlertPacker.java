package dev.faultline.router.delivery;

import dev.faultline.router.notices.Notice;
import dev.faultline.router.receivers.Alertmanager;
import dev.faultline.router.state.Delivery;
import dev.faultline.router.state.Journal;
import dev.faultline.router.state.Told;
import dev.faultline.router.state.Tracked;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Batches for one Alertmanager, and rounds of re-sends. A round leaves out incidents with waiting deliveries and ends
 * before the next delivery starts, so a re-send can never overtake a resolve.
 */
final class AlertPacker implements Packer {
    private static final int BATCH = 100;
    private static final Duration REPEAT_ENDS_FOR = Duration.ofMinutes(5);

    private record Ended(Notice notice, Instant delivered) {}

    private final String receiver;
    private final Alertmanager alertmanager;
    private final Journal journal;
    private final Map<String, Ended> ended = new LinkedHashMap<>();
    private final Deque<Notice> round = new ArrayDeque<>();
    private Instant nextRound = Instant.MIN;

    AlertPacker(String receiver, Alertmanager alertmanager, Journal journal) {
        this.receiver = receiver;
        this.alertmanager = alertmanager;
        this.journal = journal;
    }

    @Override
    public Optional<Parcel> next(Backlog backlog, Instant now) {
        if (round.isEmpty() && !now.isBefore(nextRound)) {
            startRound(backlog, now);
        }
        if (!round.isEmpty()) {
            List<Notice> batch = new ArrayList<>();
            while (batch.size() < BATCH && !round.isEmpty()) {
                batch.add(round.remove());
            }
            nextRound = now.plus(alertmanager.resend());
            return Optional.of(new Parcel(alertmanager.writeAll(batch, now), List.of()));
        }
        List<Delivery> batch = backlog.suspect(now).map(List::of).orElseGet(() -> backlog.heads(now, BATCH));
        return batch.isEmpty()
                ? Optional.empty()
                : Optional.of(new Parcel(alertmanager.writeAll(Parcel.notices(batch), now), batch));
    }

    @Override
    public void delivered(List<Delivery> deliveries, Instant now) {
        for (Delivery delivery : deliveries) {
            if (delivery.notice().kind().ends() || delivery.notice().replaced() != null) {
                ended.put(delivery.incidentId(), new Ended(delivery.notice(), now));
            } else {
                ended.remove(delivery.incidentId());
            }
        }
    }

    private void startRound(Backlog backlog, Instant now) {
        nextRound = now.plus(alertmanager.resend());
        ended.values().removeIf(end -> end.delivered().plus(REPEAT_ENDS_FOR).isBefore(now));
        ended.values().forEach(end -> round.add(end.notice()));
        for (Tracked tracked : journal.incidents()) {
            Told told = tracked.told().get(receiver);
            if (told != null) {
                round.add(new Notice(Notice.Kind.OPENED, tracked.brief(), now, told.labels(), null));
            }
        }
        round.removeIf(notice -> backlog.holds(notice.incident().id()));
    }
}

package dev.faultline.router.delivery;

import dev.faultline.router.notices.Notice;
import dev.faultline.router.receivers.Alertmanager;
import dev.faultline.router.receivers.Outcome;
import dev.faultline.router.receivers.Protocol;
import dev.faultline.router.receivers.Receiver;
import dev.faultline.router.receivers.Transport;
import dev.faultline.router.receivers.Webhook;
import dev.faultline.router.state.DeadLetter;
import dev.faultline.router.state.Delivery;
import dev.faultline.router.state.Journal;
import dev.faultline.router.state.Told;
import dev.faultline.schemas.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Everything on its way to one endpoint. Lanes share nothing and never block, so a dead receiver delays no other. */
final class Lane {
    private static final Logger LOG = LoggerFactory.getLogger(Lane.class);

    private record Answer(Parcel parcel, Outcome outcome) {}

    private final Receiver receiver;
    private final int replica;
    private final String name;
    private final Plan plan;
    private final Journal journal;
    private final RouterMeters.OfEndpoint meters;
    private final Backlog backlog = new Backlog();
    private final Packer packer;
    private final Pace pace;
    /** The only field that other threads touch. */
    private final Queue<Answer> answers = new ConcurrentLinkedQueue<>();

    private int travelling;
    private boolean gone;
    private Instant nextHeartbeat = Instant.MIN;

    Lane(Receiver receiver, int replica, Plan plan, Journal journal, RouterMeters meters) {
        this.receiver = receiver;
        this.replica = replica;
        this.plan = plan;
        this.journal = journal;
        name = receiver.nameOf(replica);
        this.meters = meters.of(name);
        packer = Packer.of(receiver, journal);
        pace = new Pace(receiver.spacing(), plan.retries());
    }

    void add(Delivery delivery) {
        backlog.add(delivery);
    }

    boolean hasBacklog() {
        return backlog.size() > 0;
    }

    boolean isTravelling() {
        return travelling > 0;
    }

    void measure(Instant now) {
        meters.waiting().set(backlog.size());
        meters.oldestSeconds()
                .set(backlog.oldest()
                        .map(time -> Duration.between(time, now).toSeconds())
                        .orElse(0L));
    }

    /** {@code wake} is called, on another thread, when an answer is in. */
    @SuppressWarnings("FutureReturnValueIgnored") // A transport's futures never fail.
    void dispatch(Transport transport, boolean pipelineAlive, Instant now, Runnable wake) {
        while (!gone && travelling < (pace.isFailing() ? 1 : packer.width()) && pace.allows(now)) {
            Parcel parcel = heartbeat(pipelineAlive, now)
                    .or(() -> packer.next(backlog, now))
                    .orElse(null);
            if (parcel == null) {
                return;
            }
            backlog.depart(parcel.deliveries());
            pace.sent(now);
            travelling++;
            receiver.send(transport, replica, parcel.message()).thenAccept(outcome -> {
                answers.add(new Answer(parcel, outcome));
                wake.run();
            });
        }
    }

    void settle(Instant now) {
        for (Answer answer = answers.poll(); answer != null; answer = answers.poll()) {
            travelling--;
            List<Delivery> deliveries = answer.parcel().deliveries();
            if (answer.outcome() instanceof Outcome.Failed failure) {
                retry(deliveries, failure, now);
            } else if (answer.outcome() instanceof Outcome.Refused refusal) {
                refuse(deliveries, refusal, now);
            } else {
                accept(deliveries, now);
            }
        }
        if (gone) {
            backlog.resting()
                    .forEach(delivery ->
                            bury(delivery, "the endpoint answered 410, and is disabled until a restart", now));
        }
    }

    private Optional<Parcel> heartbeat(boolean pipelineAlive, Instant now) {
        Watchdog.Terms terms = plan.watchdog();
        if (pipelineAlive
                && !now.isBefore(nextHeartbeat)
                && terms.receivers().contains(receiver.name())
                && receiver.protocol() instanceof Protocol.Watchable watchable) {
            nextHeartbeat = now.plus(terms.interval());
            return Optional.of(new Parcel(watchable.heartbeat(now, terms.interval()), List.of()));
        }
        return Optional.empty();
    }

    private void accept(List<Delivery> deliveries, Instant now) {
        if (pace.isFailing()) {
            LOG.info("{} answers again", name);
        }
        pace.answered();
        for (Delivery delivery : deliveries) {
            backlog.remove(delivery);
            journal.remove(delivery);
            LOG.debug("{} accepted {}", name, delivery.notice().key());
        }
        packer.delivered(deliveries, now);
        meters.delivered().increment(deliveries.size());
    }

    private void retry(List<Delivery> deliveries, Outcome.Failed failure, Instant now) {
        if (!pace.isFailing()) {
            LOG.warn("{} failed: {}. Retrying; {} waiting", name, failure.reason(), backlog.size());
        }
        meters.failures().increment();
        pace.failed(failure, now);
        backlog.postpone(deliveries, plan.retries(), now);
        Duration patience = plan.retries().giveUpAfter();
        for (Delivery delivery : backlog.resting()) {
            if (delivery.notice().time().plus(patience).isBefore(now)
                    && journal.incident(delivery.incidentId()).isEmpty()) {
                bury(
                        delivery,
                        "not accepted within " + Durations.format(patience) + "; the last failure: " + failure.reason(),
                        now);
            }
        }
    }

    private void refuse(List<Delivery> deliveries, Outcome.Refused refusal, Instant now) {
        meters.failures().increment();
        pace.answered();
        gone |= refusal.status() == 410 && receiver.protocol() instanceof Webhook;
        if (deliveries.isEmpty()) {
            LOG.warn("{} refused a re-send or a heartbeat: {}", name, refusal.reason());
        } else if (deliveries.size() > 1 && (refusal.status() == 400 || refusal.status() == 413)) {
            backlog.separate(deliveries);
        } else {
            deliveries.forEach(delivery -> bury(delivery, refusal.reason(), now));
        }
    }

    private void bury(Delivery delivery, String reason, Instant now) {
        backlog.remove(delivery);
        journal.remove(delivery);
        journal.add(DeadLetter.undelivered(name, delivery.notice(), reason, now));
        // Alertmanager's re-sends heal a refusal by themselves, under the labels that were stored.
        if (!(receiver.protocol() instanceof Alertmanager) && delivery.notice().kind() == Notice.Kind.OPENED) {
            journal.incident(delivery.incidentId()).ifPresent(tracked -> {
                Told told = tracked.told().get(receiver.name());
                if (told != null) {
                    journal.put(tracked.with(receiver.name(), told.asRefused()));
                }
            });
        }
    }
}

package dev.faultline.router.delivery;

import dev.faultline.router.receivers.Alertmanager;
import dev.faultline.router.receivers.Protocol;
import dev.faultline.router.receivers.Receiver;
import dev.faultline.router.receivers.Slack;
import dev.faultline.router.state.Delivery;
import dev.faultline.router.state.Journal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Chooses an endpoint's next request. */
interface Packer {
    Optional<Parcel> next(Backlog backlog, Instant now);

    /** How many requests may be on their way at once. */
    default int width() {
        return 1;
    }

    default void delivered(List<Delivery> deliveries, Instant now) {}

    static Packer of(Receiver receiver, Journal journal) {
        if (receiver.protocol() instanceof Alertmanager alertmanager) {
            return new AlertPacker(receiver.name(), alertmanager, journal);
        }
        return receiver.protocol() instanceof Slack slack ? new ChatPacker(slack) : new Singly(receiver.protocol());
    }

    /** One notice in each request, and several incidents at once. */
    record Singly(Protocol protocol) implements Packer {
        @Override
        public Optional<Parcel> next(Backlog backlog, Instant now) {
            return backlog.heads(now, 1).stream().findFirst().map(head -> parcel(head, now));
        }

        @Override
        public int width() {
            return 8;
        }

        Parcel parcel(Delivery delivery, Instant now) {
            return new Parcel(protocol.write(delivery.notice(), now), List.of(delivery));
        }
    }
}

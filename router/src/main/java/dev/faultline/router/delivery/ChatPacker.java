package dev.faultline.router.delivery;

import dev.faultline.router.receivers.Slack;
import dev.faultline.router.state.Delivery;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** One message for each notice in calm times, and one digest for each window in a storm. */
final class ChatPacker implements Packer {
    private record Sent(Instant time, int notices) {}

    private final Slack slack;
    private final Singly singly;
    private final Deque<Sent> recent = new ArrayDeque<>();
    private Instant nextDigest = Instant.MIN;

    ChatPacker(Slack slack) {
        this.slack = slack;
        singly = new Singly(slack);
    }

    @Override
    public Optional<Parcel> next(Backlog backlog, Instant now) {
        if (now.isBefore(nextDigest)) {
            return Optional.empty();
        }
        Optional<Delivery> suspect = backlog.suspect(now);
        if (suspect.isPresent()) {
            return suspect.map(delivery -> singly.parcel(delivery, now));
        }
        List<Delivery> waiting = backlog.all(now);
        if (waiting.size() < 2 || !isStorm(waiting.size(), now)) {
            return singly.next(backlog, now);
        }
        return Optional.of(new Parcel(slack.digest(Parcel.notices(waiting)), waiting));
    }

    @Override
    public void delivered(List<Delivery> deliveries, Instant now) {
        recent.add(new Sent(now, deliveries.size()));
        if (isStorm(0, now)) {
            nextDigest = now.plus(slack.digestWindow());
        }
    }

    private boolean isStorm(int waiting, Instant now) {
        recent.removeIf(sent -> !sent.time().plus(slack.digestWindow()).isAfter(now));
        return waiting + recent.stream().mapToInt(Sent::notices).sum() > slack.digestAbove();
    }
}

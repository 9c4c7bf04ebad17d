package dev.faultline.router.delivery;

import dev.faultline.router.receivers.Receiver;
import dev.faultline.router.routes.RoutingTable;
import java.util.List;
import java.util.Optional;

/** The router's whole configuration. */
public record Plan(List<Receiver> receivers, RoutingTable table, RetryPolicy retries, Watchdog.Terms watchdog) {
    public Optional<Receiver> receiver(String name) {
        return receivers.stream()
                .filter(receiver -> receiver.name().equals(name))
                .findFirst();
    }
}

package dev.faultline.collector.live;

import java.util.List;
import java.util.Optional;

/** Where a live source sends what it sees. */
public interface Delivery {
    /** Returns once all are stored. It waits out any outage, and says whether there was one. */
    boolean deliver(List<Sighting> sightings) throws InterruptedException;

    /** Why it is waiting, if it is. */
    Optional<String> obstacle();
}

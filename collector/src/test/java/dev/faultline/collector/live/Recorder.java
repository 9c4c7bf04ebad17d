package dev.faultline.collector.live;

import dev.faultline.schemas.observation.Body;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** A delivery that keeps what it is given, and can be made to wait as it would for Kafka. */
public final class Recorder implements Delivery {
    private final List<Sighting> sightings = new CopyOnWriteArrayList<>();
    private volatile boolean down;

    public void setDown(boolean isDown) {
        down = isDown;
    }

    @Override
    public boolean deliver(List<Sighting> batch) throws InterruptedException {
        boolean outage = down;
        while (down) {
            Thread.sleep(10);
        }
        sightings.addAll(batch);
        return outage;
    }

    @Override
    public Optional<String> obstacle() {
        return down ? Optional.of("Kafka is away") : Optional.empty();
    }

    public List<Sighting> sightings() {
        return List.copyOf(sightings);
    }

    public <T extends Body> List<T> bodies(Class<T> type) {
        return sightings.stream()
                .map(Sighting::body)
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }

    public List<String> messages() {
        return bodies(Body.Log.class).stream().map(Body.Log::message).toList();
    }
}

package dev.faultline.cli.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.faultline.collector.files.FileCollector;
import dev.faultline.collector.files.Input;
import dev.faultline.collector.files.Summary;
import dev.faultline.collector.publish.Publisher;
import dev.faultline.schemas.Resources;
import dev.faultline.schemas.observation.Observation;
import dev.faultline.schemas.observation.Timing;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;

/** One of the bundled examples. */
public record DemoStory(String name, String description, List<Input> inputs) {
    private static final String INDEX = "stories.txt";

    public static List<DemoStory> all() {
        SortedMap<String, byte[]> examples = Resources.under(DemoStory.class, "examples");
        return new String(requireNonNull(examples.get(INDEX)), UTF_8)
                .lines()
                .map(line -> line.split(": ", 2))
                .map(story -> new DemoStory(
                        story[0],
                        story[1],
                        examples.entrySet().stream()
                                .filter(file -> file.getKey().startsWith(story[0] + "/"))
                                .map(file -> Input.of("examples/" + file.getKey(), file.getValue()))
                                .toList()))
                .toList();
    }

    /** Sends it as it was recorded, in a cluster named after it. */
    public Summary tell(Publisher publisher) {
        FileCollector collector = new FileCollector(inputs, name, Instant.now(), ZoneOffset.UTC);
        Summary summary = collector.collect(publisher, bytes -> {});
        publisher.finish(collector::end);
        return summary;
    }

    /** Sends it moved in time, so that it ends now. */
    public void retell(Publisher publisher, String cluster) {
        Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        FileCollector collector = new FileCollector(inputs, cluster, now, ZoneOffset.UTC);
        List<Observation> observations = new ArrayList<>();
        collector.collect(observations::add, bytes -> {});
        Duration shift =
                Duration.between(requireNonNull(collector.end(1).timing().time()), now);
        observations.forEach(observation -> publisher.accept(moved(observation, shift)));
        publisher.finish(partitions -> moved(collector.end(partitions), shift));
    }

    private static Observation moved(Observation old, Duration shift) {
        Timing timing = new Timing(
                requireNonNull(old.timing().time()).plus(shift),
                null,
                old.timing().lastedMillis(),
                old.timing().undated());
        return new Observation(
                old.schemaVersion(),
                old.cluster(),
                old.source(),
                old.sequence(),
                timing,
                old.place(),
                old.origin(),
                old.body());
    }
}

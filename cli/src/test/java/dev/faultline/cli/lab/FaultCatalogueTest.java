package dev.faultline.cli.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.faultline.cli.Invocation;
import dev.faultline.schemas.incident.Incident;
import dev.faultline.schemas.incident.Status;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.awaitility.core.ConditionTimeoutException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/**
 * Holds the service, {@code scan} and {@code analyze} to what each fault's file expects, under the default holds.
 * -Dlab.faults chooses the {@link Batch batches}, and -Dlab.minutes keeps each failing for at least that long.
 */
@Tag("wide")
class FaultCatalogueTest {
    /** The longest quiet period, that of unknown.warning, is 20 minutes. */
    private static final Duration PATIENCE = Duration.ofMinutes(Long.getLong("lab.patience", 22));

    private static final Duration AT_LEAST = Duration.ofMinutes(Long.getLong("lab.minutes", 0));

    private static Service service;

    private final List<DynamicNode> checks = new ArrayList<>();

    @BeforeAll
    static void start() throws Exception {
        service = new Service("router: {receivers: [" + Service.WEBHOOK
                + "], routes: [{receivers: hook, match: {severity: [critical, warning, info]}}]}\n"
                // Otherwise one batch's fault could reopen the incident of an earlier one.
                + (System.getProperty("lab.faults", "").contains(",") ? "analyzer: {flapWindow: 1s}\n" : "")
                // The lab's etcd is a unit, and is slow whenever the machine is busy.
                + (Batch.parse(System.getProperty("lab.faults", "namespaced"))
                                .toString()
                                .contains("etcd")
                        ? "nodeCollector: {units: [etcd]}"
                        : ""));
        service.awaitReady();
    }

    @AfterAll
    static void stop() throws Exception {
        service.close();
    }

    @TestFactory
    Stream<DynamicNode> faults() throws Exception {
        return Batch.parse(System.getProperty("lab.faults", "namespaced")).stream()
                .map(batch -> dynamicContainer(batch.toString(), checksOf(batch)));
    }

    /** A batch is injected once, so what is seen is kept, and judged afterwards for each fault by itself. */
    private List<DynamicNode> checksOf(Batch batch) {
        checks.clear();
        try {
            int before = service.program().arrivals().size();
            try {
                whileFailing(batch, before);
                afterHealing(batch, before);
            } finally {
                Lab.run("clear");
            }
        } catch (Exception | AssertionError failure) {
            check(batch + ": the lab does its part", () -> {
                throw failure;
            });
        }
        return List.copyOf(checks);
    }

    private void whileFailing(Batch batch, int before) throws Exception {
        Instant injected = Instant.now();
        batch.run("fault");
        waitFor(() -> Instant.now().isAfter(injected.plus(AT_LEAST))
                && batch.faults().stream()
                        .filter(Fault::seenByService)
                        .allMatch(fault -> verdicts(batch, fault, open(before)).containsAll(fault.expectedVerdicts())));
        List<Incident> live = open(before);
        List<Incident> scanned =
                batch.faults().stream().anyMatch(Fault::seenInApi) ? scan(batch, "failing") : List.of();
        Path recordings = service.folder().resolve("recordings");
        batch.run("record", recordings.toString());
        ConfirmCommands commands = new ConfirmCommands(service.folder().resolve("confirm.txt"));

        for (Fault fault : batch.faults()) {
            List<Incident> described = Invocation.of(
                            "analyze", "--output", "json", recordings.resolve(fault.name() + "/describe/input"))
                    .incidents();
            expect(fault.asDescribed(), "from describe output", new Batch(List.of(fault)), stillOpen(described));
            if (fault.seenByService()) {
                expect(fault, "live", batch, live);
            }
            if (fault.seenInApi()) {
                expect(fault, "by scan", batch, scanned);
            }
            List<String> failures = new ArrayList<>();
            for (Incident incident : fault.seenByService() ? batch.of(fault, live) : stillOpen(described)) {
                failures.addAll(commands.failures(incident, fault));
            }
            expectNone(fault.name() + ": the confirm commands work as printed", failures);
        }
        expectNone(
                batch + ": scan finds nothing else",
                describe(scanned.stream()
                        .filter(incident -> batch.ownerOf(incident).isEmpty())
                        .toList()));
    }

    private void afterHealing(Batch batch, int before) throws Exception {
        batch.run("heal");
        Instant healed = Instant.now();
        Thread.sleep(10_000);
        expectNone(batch + ": scan finds nothing ten seconds after the healing", describe(scan(batch, "healed")));
        waitFor(() -> open(before).isEmpty());
        System.out.println("LAB " + batch + ": waited "
                + Duration.between(healed, Instant.now()).toSeconds() + " s for every incident to resolve");

        List<Incident> all = service.program().incidentsSince(before);
        List<String> notices = service.notices();
        for (Fault fault : batch.faults()) {
            List<Incident> own = batch.of(fault, all).stream()
                    .filter(incident -> incident.status() != Status.SUPERSEDED)
                    .toList();
            List<Program.Arrival> arrivals = service.program().arrivals();
            check(fault.name() + ": one incident opens once, and resolves", () -> {
                assertThat(own)
                        .as(describe(own).toString())
                        .hasSize(fault.seenByService() ? fault.expected().size() : 0);
                for (Incident incident : own) {
                    assertThat(statusChanges(arrivals, incident.id())).containsExactly(Status.OPEN, Status.RESOLVED);
                    assertThat(notices)
                            .filteredOn(notice -> notice.contains("\"incident.opened\"")
                                    && notice.contains("\"id\":\"" + incident.id() + '"'))
                            .hasSize(1);
                }
            });
            own.forEach(incident -> printDelay(fault, incident, arrivals));
        }
        expectNone(
                batch + ": the service raised nothing else",
                describe(all.stream()
                        .filter(incident -> incident.status() != Status.SUPERSEDED)
                        .filter(incident -> batch.ownerOf(incident).isEmpty())
                        .toList()));
    }

    private void expect(Fault fault, String how, Batch batch, List<Incident> incidents) {
        check(
                fault.name() + ": it is named " + how,
                () -> assertThat(verdicts(batch, fault, incidents)).isEqualTo(fault.expectedVerdicts()));
    }

    private void expectNone(String name, List<String> found) {
        check(name, () -> assertThat(found).isEmpty());
    }

    /** A run is long, so a failure is also printed as soon as it is known. */
    private void check(String name, ThrowingCallable assertion) {
        Throwable failure = catchThrowable(assertion);
        if (failure != null) {
            System.out.println("LAB FAILED " + name + ": " + failure.toString().replaceAll("\\s+", " "));
        }
        checks.add(dynamicTest(name, assertion::call));
    }

    /** Running out of patience is no failure here: the checks then say which fault was missed. */
    private static void waitFor(Callable<Boolean> condition) {
        try {
            await().atMost(PATIENCE.plus(AT_LEAST))
                    .pollInterval(Duration.ofSeconds(2))
                    .until(condition);
        } catch (ConditionTimeoutException e) {
            System.out.println("LAB stopped waiting");
        }
    }

    private List<Incident> scan(Batch batch, String when) throws Exception {
        Instant started = Instant.now();
        Path bundle = service.folder().resolve(batch.faults().get(0).name() + "-" + when + ".tar.gz");
        Lab.Result result = Program.call("scan", "--output", "json", "--bundle", bundle);
        System.out.println("LAB " + batch + ", " + when + ": scan took "
                + Duration.between(started, Instant.now()).toMillis() + " ms");
        Files.writeString(bundle.resolveSibling(bundle.getFileName() + ".jsonl"), result.out());
        if (result.status() != 0) {
            expectNone(batch + ", " + when + ": scan runs", List.of(result.toString()));
            return List.of();
        }
        return stillOpen(new Invocation(result.status(), result.out(), result.err()).incidents());
    }

    private static List<Incident> open(int before) {
        return stillOpen(service.program().incidentsSince(before));
    }

    private static List<Incident> stillOpen(List<Incident> incidents) {
        return incidents.stream()
                .filter(incident -> incident.status() == Status.OPEN)
                .toList();
    }

    private static List<String> verdicts(Batch batch, Fault fault, List<Incident> incidents) {
        return (batch.faults().size() == 1 ? incidents : batch.of(fault, incidents))
                .stream().map(fault::verdict).toList();
    }

    private static List<String> describe(List<Incident> incidents) {
        return incidents.stream()
                .map(incident -> incident.cause() + " (" + incident.status() + "): " + incident.summary())
                .toList();
    }

    private static List<Status> statusChanges(List<Program.Arrival> arrivals, String id) {
        List<Status> changes = new ArrayList<>();
        for (Program.Arrival arrival : arrivals) {
            Incident revision = arrival.incident();
            if (revision.id().equals(id)
                    && (changes.isEmpty() || changes.get(changes.size() - 1) != revision.status())) {
                changes.add(revision.status());
            }
        }
        return changes;
    }

    private static void printDelay(Fault fault, Incident incident, List<Program.Arrival> arrivals) {
        Program.Arrival first = arrivals.stream()
                .filter(arrival -> arrival.incident().id().equals(incident.id()))
                .findFirst()
                .orElseThrow();
        System.out.println("LAB " + fault.name() + " opened "
                + Duration.between(first.incident().firstSeen(), first.time()).toSeconds()
                + " s after its first evidence");
    }
}

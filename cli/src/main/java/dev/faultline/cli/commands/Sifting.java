package dev.faultline.cli.commands;

import dev.faultline.analyzer.OfflineAnalyzer;
import dev.faultline.analyzer.rules.RuleBook;
import dev.faultline.analyzer.rules.Screen;
import dev.faultline.collector.files.FileCollector;
import dev.faultline.collector.sift.Names;
import dev.faultline.collector.sift.Sieve;
import dev.faultline.schemas.observation.Observation;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Reads large inputs without parsing most of their lines. The first reading takes what could prove something. Lines
 * that only follow a pod's progress are fetched afterwards, and only for the pods that turned out to be in trouble.
 */
final class Sifting {
    /** Below this many bytes, setting it up costs more than it saves. */
    static final long WORTHWHILE = 1 << 20;

    /** A sandbox leads to a UID, and a UID to a name. */
    private static final int MOST_REVISITS = 3;

    private final Screen screen;

    Sifting(RuleBook book) {
        screen = new Screen(book, Sieve.ALWAYS_TAKEN);
    }

    Sieve first() {
        return (bytes, from, to, serious) -> switch (screen.worthOf(bytes, from, to, serious)) {
            case READING -> Sieve.Fate.TAKE;
            case PROGRESS -> Sieve.Fate.DEFER;
            case NOTHING -> Sieve.Fate.DROP;
        };
    }

    void revisit(FileCollector collector, OfflineAnalyzer analyzer, Consumer<Observation> sink) {
        Set<String> done = new HashSet<>();
        for (int round = 0; round < MOST_REVISITS; round++) {
            analyzer.diagnoseSoFar(collector.source());
            List<String> fresh =
                    analyzer.namesInTrouble().stream().filter(done::add).toList();
            if (fresh.isEmpty()) {
                return;
            }
            try (BackgroundSink<Observation> background = new BackgroundSink<>(sink)) {
                collector.revisit(background, new Progress(Names.of(fresh), screen));
            }
        }
    }

    private record Progress(List<Names> names, Screen screen) implements Sieve {
        @Override
        public Fate judge(byte[] bytes, int from, int to, boolean serious) {
            return mayTakeAny(bytes, from, to) && screen.worthOf(bytes, from, to, serious) == Screen.Worth.PROGRESS
                    ? Fate.TAKE
                    : Fate.DROP;
        }

        @Override
        public boolean mayTakeAny(byte[] bytes, int from, int to) {
            for (Names some : names) {
                if (some.mayBeIn(bytes, from, to)) {
                    return true;
                }
            }
            return false;
        }
    }
}

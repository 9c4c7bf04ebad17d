package dev.faultline.bench.drills;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * The story, on a cluster of its own, while things go wrong. The disturbances overlap, and the last is repaired first.
 *
 * @param acts the length of the story
 */
record Drill(String name, int acts, List<Disturbance> disturbances) {
    static Drill of(String name, Disturbance... disturbances) {
        return new Drill(name, 1, List.of(disturbances));
    }

    Audit run(Stage stage, int linesPerSecond) throws Exception {
        long seed = stage.workspace.seed();
        Sources sources = Sources.create(stage.workspace, name);
        Instance collector = stage.startCollector(sources);
        Story story = Story.of(seed, acts);
        Audit audit = new Audit(stage.probe, name, story.outcomes());
        collector.awaitReady();
        try (Load load = new Load(story, sources, stage.sender, seed, linesPerSecond)) {
            Scene scene = new Scene(stage, sources, collector, collector.checkpoints(), load);
            begin(load, audit);
            perform(scene);
            finish(load, sources, stage.sender, audit);
        }
        stage.onCall.awaitNotices(audit.latest());
        collector.process().supervise();
        collector.process().stop();
        return audit;
    }

    static void begin(Load load, Audit audit) {
        load.allow(Story.PROLOGUE_MILLIS);
        load.awaitPlayed();
        Patience.until("the first incidents to open", () -> audit.latest().size() >= Story.OPEN_AFTER_PROLOGUE);
    }

    /** The finale waits until all before it has been counted, resends included, so that its revisions show the totals. */
    static void finish(Load load, Sources sources, Sender sender, Audit audit) {
        load.awaitPlayed();
        sender.flush();
        audit.probe().awaitConsumed(sources.group(), sources.topic());
        audit.probe().awaitFlow();
        load.playFinale();
        audit.awaitAgreement();
    }

    private void perform(Scene scene) throws Exception {
        Probe probe = scene.stage().probe;
        scene.load().allow(acts * Story.ACT_MILLIS);
        Deque<Disturbance.Repair> repairs = new ArrayDeque<>();
        for (Disturbance disturbance : disturbances) {
            repairs.push(disturbance.strike(scene));
        }
        Stopwatch sinceStrike = Stopwatch.started();
        probe.awaitFlow(() ->
                scene.stage().analyzers.forEach(analyzer -> analyzer.process().supervise()));
        sinceStrike.lap("after the strike, the engine had caught up");
        for (Disturbance.Repair repair : repairs) {
            repair.make();
        }
        Stopwatch sinceRepair = Stopwatch.started();
        scene.stage().awaitWhole();
        scene.collector().awaitReady();
        probe.awaitConsumed(scene.sources().group(), scene.sources().topic());
        sinceRepair.lap("after the repair, every process was at work");
    }
}

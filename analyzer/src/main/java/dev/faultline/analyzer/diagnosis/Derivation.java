package dev.faultline.analyzer.diagnosis;

import static java.util.Comparator.comparing;

import dev.faultline.analyzer.facts.FactStore;
import dev.faultline.analyzer.incremental.Index;
import dev.faultline.analyzer.incremental.Scheduler;
import dev.faultline.analyzer.incremental.Stage;
import dev.faultline.analyzer.rules.Condition;
import dev.faultline.analyzer.rules.Conflict;
import dev.faultline.analyzer.rules.Harm;
import dev.faultline.analyzer.rules.Rule;
import dev.faultline.analyzer.rules.RuleBook;
import dev.faultline.analyzer.signal.Finding;
import dev.faultline.analyzer.signal.Keys;
import dev.faultline.analyzer.state.Store;
import dev.faultline.analyzer.state.Table;
import dev.faultline.schemas.incident.Scope;
import dev.faultline.schemas.observation.ObjectRef;
import dev.faultline.schemas.observation.Place;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Keeps a cluster's diagnoses up to date with its facts. Each stage is a function of the facts and of earlier stages, so
 * the result is the same as if it were all worked out afresh, and only what a change touches is worked out again.
 *
 * <ol>
 *   <li>Each finding is cut into intervals.
 *   <li>Each site's intervals are joined into episodes.
 *   <li>Each episode is given the one that best explains it.
 *   <li>Each episode is filed under its root, or in a group if it is a root.
 *   <li>Each group is split into diagnoses.
 * </ol>
 */
public final class Derivation {
    private final FactStore facts;
    private final IntervalCutter cutter;
    private final Inspector inspector;
    private final EpisodeBuilder builder;
    private final Explainer explainer;
    private final Grouping grouping;
    private final Consumer<String> onGroupChange;

    private final Stage findingStage;
    private final Stage conflictStage;
    private final Stage siteStage;
    private final Stage causeStage;
    private final Stage rootStage;
    private final Stage groupStage;

    private final Map<String, List<Interval>> intervals = new HashMap<>();
    private final Map<String, List<Episode>> episodes = new HashMap<>();
    private final Map<String, List<Diagnosis>> diagnoses = new HashMap<>();
    private final Index<Interval> byConflict;
    private final Index<Interval> bySite;
    private final Index<Interval> context;
    private final PodlessIntervals podless;
    private final CauseIndex causes;
    private final Index<Edge> edges;
    private final Index<Episode> byRoot;
    private final Index<Episode> byGroup;

    /** From an episode to the one that explains it. */
    private record Edge(String effect, String cause, String causeSite) {}

    /** The listener hears the key of each group whose diagnoses have been worked out again. */
    public Derivation(
            String cluster,
            Store store,
            FactStore facts,
            RuleBook book,
            Tuning tuning,
            Consumer<String> onGroupChange) {
        Scheduler scheduler = facts.scheduler();
        this.facts = facts;
        this.onGroupChange = onGroupChange;
        findingStage = new Stage(scheduler, this::cut);
        conflictStage = new Stage(scheduler, this::narrow);
        siteStage = new Stage(scheduler, this::join);
        causeStage = new Stage(scheduler, this::explain);
        rootStage = new Stage(scheduler, this::fileUnderRoots);
        groupStage = new Stage(scheduler, this::split);
        byConflict = new Index<>(scheduler, conflictStage::invalidate);
        bySite = new Index<>(scheduler, siteStage::invalidate);
        context = new Index<>(scheduler);
        podless = new PodlessIntervals(scheduler);
        causes = new CauseIndex(book, scheduler);
        edges = new Index<>(scheduler);
        byRoot = new Index<>(scheduler);
        byGroup = new Index<>(scheduler, groupStage::invalidate);
        cutter = new IntervalCutter(book, facts, tuning);
        inspector = new Inspector(facts, store.table("inspections/" + cluster, Inspector.Answer.class));
        builder = new EpisodeBuilder(facts, tuning);
        explainer = new Explainer(causes, facts);
        grouping = new Grouping(causes, tuning);
        facts.findings().watch(findingStage::invalidate);
    }

    public void update() {
        List.of(findingStage, conflictStage, siteStage, causeStage, rootStage, groupStage)
                .forEach(Stage::run);
    }

    public List<Diagnosis> diagnosesIn(String group) {
        return diagnoses.getOrDefault(group, List.of());
    }

    public Stream<Diagnosis> diagnoses() {
        return diagnoses.values().stream().flatMap(List::stream);
    }

    public Stream<Episode> episodes() {
        return episodes.values().stream().flatMap(List::stream);
    }

    public List<Interval> intervalsOf(String finding) {
        return intervals.getOrDefault(finding, List.of());
    }

    /** The episode that holds a moment of a finding. */
    public Optional<Episode> episodeAt(String finding, long time) {
        return intervalsOf(finding).stream()
                .map(Derivation::siteOf)
                .distinct()
                .flatMap(site -> episodes.getOrDefault(site, List.of()).stream())
                .filter(episode -> episode.intervals().stream()
                        .anyMatch(interval -> interval.key().equals(finding)
                                && interval.example().first() <= time
                                && time <= interval.last()))
                .min(Episode.ORDER);
    }

    /** The diagnosis of which the episode is a member. */
    public Optional<Diagnosis> diagnosisOf(Episode episode) {
        return byGroup.keysOf(siteOf(episode.opening())).stream()
                .flatMap(group -> diagnosesIn(group).stream())
                .filter(diagnosis -> diagnosis.contains(episode))
                .findFirst();
    }

    /** The diagnosis that explains the episode, proven or not. */
    public Optional<Diagnosis> diagnosisBehind(Episode episode) {
        Optional<Episode> start = episode.isProven() ? Optional.of(episode) : explainer.causeOf(episode);
        return start.flatMap(from ->
                        rootEdgeOf(from).map(this::causeOf).or(() -> start.filter(root -> !root.equals(episode))))
                .flatMap(this::diagnosisOf);
    }

    /** The changes and unrecognised errors under a key of {@link ContextKeys}. */
    public List<Interval> context(String key) {
        return context.get(key);
    }

    private boolean cut(String key) {
        Table.Row<Finding> row = facts.findings().get(key);
        List<Interval> cut = row == null ? List.of() : cutter.cut(row);
        intervals.compute(key, (same, old) -> cut.isEmpty() ? null : cut);
        List<Interval> faults = cut.stream()
                .filter(interval -> interval.condition().kind() != Condition.Kind.CHANGE)
                .toList();
        byConflict.put(
                key,
                faults,
                interval -> conflictOf(interval).isPresent()
                        ? List.of(interval.finding().rule())
                        : List.of());
        bySite.put(key, faults, interval -> conflictOf(interval).isPresent() ? List.of() : List.of(siteOf(interval)));
        podless.file(key, faults);
        context.put(key, cut, ContextKeys::of);
        return row != null;
    }

    private boolean narrow(String rule) {
        List<Interval> parties = byConflict.get(rule);
        List<Interval> contested = parties.isEmpty()
                ? parties
                : Conflicts.narrow(conflictOf(parties.get(0)).orElseThrow(), parties);
        bySite.put(rule, contested, interval -> List.of(siteOf(interval)));
        return !parties.isEmpty();
    }

    private boolean join(String site) {
        List<Interval> all = bySite.get(site).stream()
                .flatMap(interval -> podless.close(interval).stream())
                .sorted(Interval.ORDER)
                .toList();
        Inspector.Result inspected = inspector.inspect(site, all);
        List<Episode> joined = builder.episodesOf(inspected.intervals(), inspected.details());
        List<Episode> earlier = joined.isEmpty() ? episodes.remove(site) : episodes.put(site, joined);
        if (earlier != null || !joined.isEmpty()) {
            causes.file(site, joined);
            causeStage.invalidate(site);
            rootStage.invalidate(site);
        }
        return !all.isEmpty();
    }

    private boolean explain(String site) {
        List<Edge> found = provenAt(site)
                .flatMap(effect ->
                        explainer
                                .causeOf(effect)
                                .map(cause -> new Edge(effect.id(), cause.id(), siteOf(cause.opening())))
                                .stream())
                .toList();
        edges.put(site, found, edge -> List.of(edge.effect()));
        return episodes.containsKey(site);
    }

    private boolean fileUnderRoots(String site) {
        Map<Episode, String> roots = new HashMap<>();
        List<Episode> proven = provenAt(site).toList();
        proven.forEach(episode -> rootEdgeOf(episode).ifPresent(edge -> roots.put(episode, edge.cause())));
        byRoot.put(
                site, proven, episode -> Stream.ofNullable(roots.get(episode)).toList());
        byGroup.put(
                site,
                proven,
                episode -> episode.condition().isCause() && episode.isMature() && !roots.containsKey(episode)
                        ? List.of(grouping.keyOf(episode))
                        : List.of());
        return episodes.containsKey(site);
    }

    private boolean split(String group) {
        List<Episode> roots = byGroup.get(group);
        List<Diagnosis> found = grouping.incidentsOf(roots).stream()
                .map(members -> new Diagnosis(group, members, byRoot::get, this::needsHarm))
                .filter(Diagnosis::isFault)
                .toList();
        diagnoses.compute(group, (same, old) -> found.isEmpty() ? null : found);
        onGroupChange.accept(group);
        return !roots.isEmpty();
    }

    private boolean needsHarm(Episode episode) {
        return episode.needsHarm() == Harm.ALWAYS
                || (episode.needsHarm() == Harm.WHERE_VISIBLE
                        && (facts.objects().showsPods() || isUndatedOnDescribedNode(episode)));
    }

    /** A capture of one node, such as minikube's, lists no pods. Its undated lines may be as old as the node. */
    private boolean isUndatedOnDescribedNode(Episode episode) {
        String node = episode.opening().place().node();
        return node != null
                && episode.intervals().stream()
                        .allMatch(interval -> interval.finding().undated())
                && facts.objects()
                        .get(ObjectRef.of(ObjectRef.NODE, null, node))
                        .filter(fact -> fact.fields() != null)
                        .isPresent();
    }

    /** The last edge on the way to the episode's root. Of episodes that explain each other, the least id is the root. */
    private Optional<Edge> rootEdgeOf(Episode episode) {
        List<Edge> path = new ArrayList<>();
        for (List<Edge> next = edges.get(episode.id());
                !next.isEmpty();
                next = edges.get(next.get(0).cause())) {
            int repeated = path.indexOf(next.get(0));
            if (repeated >= 0) {
                Edge intoRoot = Collections.min(path.subList(repeated, path.size()), comparing(Edge::cause));
                return Optional.of(intoRoot).filter(edge -> !edge.cause().equals(episode.id()));
            }
            path.add(next.get(0));
        }
        return path.isEmpty() ? Optional.empty() : Optional.of(path.get(path.size() - 1));
    }

    private Episode causeOf(Edge edge) {
        return provenAt(edge.causeSite())
                .filter(episode -> episode.id().equals(edge.cause()))
                .findFirst()
                .orElseThrow();
    }

    private Stream<Episode> provenAt(String site) {
        return episodes.getOrDefault(site, List.of()).stream().filter(Episode::isProven);
    }

    private static Optional<Conflict> conflictOf(Interval interval) {
        return Optional.ofNullable(interval.rule()).flatMap(Rule::conflict);
    }

    /** Intervals at different sites are never one episode. */
    private static String siteOf(Interval interval) {
        Condition condition = interval.condition();
        Place place = interval.place();
        String site = Keys.of(condition.id(), interval.finding().variant(), place.node());
        if (condition.scope() == Scope.WORKLOAD) {
            return site + Keys.of(place.namespace(), place.workload(), interval.foreignKind());
        }
        return condition.groupsByObject()
                ? site
                        + condition
                                .groupObject(interval.values())
                                .map(ObjectRef::toString)
                                .orElse("")
                : site;
    }
}

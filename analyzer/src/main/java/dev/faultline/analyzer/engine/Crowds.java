package dev.faultline.analyzer.engine;

import static java.util.stream.Collectors.toSet;

import dev.faultline.analyzer.rules.Condition;
import dev.faultline.analyzer.rules.RuleBook;
import dev.faultline.analyzer.signal.Finding;
import dev.faultline.analyzer.signal.Keys;
import dev.faultline.analyzer.signal.Span;
import dev.faultline.analyzer.state.Store;
import dev.faultline.analyzer.state.Table;
import dev.faultline.schemas.Hashes;
import dev.faultline.schemas.observation.Place;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the findings of a storm. Once a cluster has very many, a few pods stand for each rule on each node, or in each
 * workload. The others are a crowd: one finding that counts for them all and ends with the few, and a roll of their names.
 */
final class Crowds {
    static final int CROWDED = 10_000;

    private static final String INSTANCE = "crowd";
    private static final int REPRESENTATIVES = 2;
    private static final long ROLL_MILLIS = Duration.ofDays(1).toMillis();

    /** {@code count} is what an event or a state has already added to its crowd. */
    record Member(String crowd, Place place, long count) {}

    private final RuleBook book;
    private final Table<Member> members;
    private final Map<String, List<Place>> rolls = new HashMap<>();
    private final Map<Place, Place> places = new HashMap<>();
    private final Map<String, Integer> representatives = new HashMap<>();

    Crowds(String cluster, Store store, RuleBook book) {
        this.book = book;
        members = store.table("crowds/" + cluster, Member.class);
        members.rows().forEach(row -> enrol(row.value()));
    }

    static boolean isCrowd(Finding finding) {
        return INSTANCE.equals(finding.instance());
    }

    /** What to store for a finding that is not stored yet: itself, or its share of a crowd. */
    Finding admit(String findingKey, Finding finding, boolean crowded, long time) {
        Place site = members.size() == 0 && !crowded ? null : siteOf(finding);
        if (site == null) {
            return finding;
        }
        String key = Hashes.of(findingKey);
        Member known = members.get(key);
        if (known == null
                && (!crowded || representatives.merge(keyOf(finding, site), 1, Integer::sum) <= REPRESENTATIVES)) {
            return finding;
        }
        boolean counted = finding.nature() == Finding.Nature.LINE;
        long total = counted
                ? 0
                : finding.spans().stream().mapToLong(Span::count).max().orElseThrow();
        long added = Math.max(0, total - (known == null ? 0 : known.count()));
        Span first = finding.spans().get(0);
        List<Span> spans = counted ? finding.spans() : List.of(first.stretched(finding.last(), added));
        Finding crowd = finding.moved(site, INSTANCE, spans, null);
        Place place = finding.place();
        if ((known == null || added > 0) && (place.pod() != null || !counted)) {
            Member member = new Member(Hashes.of(crowd.key()), shared(place), total);
            members.put(key, member, time);
            if (known == null) {
                enrol(member);
            }
        }
        return crowd;
    }

    /** The pods that a crowd stands for. */
    List<Place> rollOf(String crowdKey) {
        return rolls.getOrDefault(Hashes.of(crowdKey), List.of());
    }

    /** A pod that has recovered no longer stands for others. */
    void recount(List<Run> runs) {
        representatives.clear();
        for (Run run : runs.size() < CROWDED ? List.<Run>of() : runs) {
            Place site = run.isOpen() ? siteOf(run.finding()) : null;
            if (site != null) {
                representatives.merge(keyOf(run.finding(), site), 1, Integer::sum);
            }
        }
    }

    void forgetOld(Collection<Table.Row<Finding>> findings, long now) {
        if (members.size() > 0) {
            Set<String> crowds = findings.stream()
                    .filter(row -> isCrowd(row.value()))
                    .map(row -> Hashes.of(row.key()))
                    .collect(toSet());
            if (!members.removeIf(row -> !crowds.contains(row.value().crowd()) || row.touched() < now - ROLL_MILLIS)
                    .isEmpty()) {
                rolls.clear();
                places.clear();
                members.rows().forEach(row -> enrol(row.value()));
            }
        }
    }

    /** Null if the finding must keep its own place. */
    private @Nullable Place siteOf(Finding finding) {
        Condition condition = book.condition(finding.condition()).orElse(null);
        if (condition == null
                || condition.kind() == Condition.Kind.CHANGE
                || finding.variant() != null
                || !finding.isOfPod()) {
            return null;
        }
        Place place = finding.place();
        boolean byWorkload = place.node() == null || condition.isCauseInWorkload();
        return byWorkload && place.workload() != null
                ? Place.ofWorkload(place.namespace(), place.workload())
                : Place.ofNode(place.node());
    }

    /** A pod is in several crowds. */
    private Place shared(Place place) {
        Place bare = place.withPodUid(null).withContainer(null);
        return places.computeIfAbsent(bare, Function.identity());
    }

    private void enrol(Member member) {
        rolls.computeIfAbsent(member.crowd(), crowd -> new ArrayList<>()).add(member.place());
    }

    private static String keyOf(Finding finding, Place site) {
        return Keys.of(finding.rule(), site.node(), site.namespace(), site.workload());
    }
}

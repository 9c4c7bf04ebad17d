package dev.faultline.analyzer.engine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Finds where a published incident's anchors have ended up in a new diagnosis. */
final class Whereabouts {
    private record Holder(Run run, Trouble trouble) {}

    private final Map<Trouble, Trouble> roots;
    private final Map<String, List<Holder>> holders = new HashMap<>();
    private final Map<Trouble, Draft> drafts = new HashMap<>();

    Whereabouts(Diagnosis diagnosis) {
        roots = diagnosis.roots();
        for (Trouble trouble : diagnosis.troubles()) {
            if (trouble.condition().isCause()) {
                trouble.runs()
                        .forEach(run -> holders.computeIfAbsent(run.key(), key -> new ArrayList<>())
                                .add(new Holder(run, trouble)));
            }
        }
        diagnosis.drafts().forEach(draft -> draft.members().forEach(member -> drafts.put(member, draft)));
    }

    List<Trouble> troubles(List<Ledger.Anchor> anchors) {
        return anchors.stream()
                .flatMap(anchor -> holders.getOrDefault(anchor.finding(), List.of()).stream()
                        .filter(holder -> holder.run().example().first() <= anchor.time()
                                && anchor.time() <= holder.run().last()))
                .map(Holder::trouble)
                .toList();
    }

    Optional<Draft> ownDraft(List<Ledger.Anchor> anchors) {
        return troubles(anchors).stream()
                .map(drafts::get)
                .filter(Objects::nonNull)
                .findFirst();
    }

    Optional<Draft> explainingDraft(List<Ledger.Anchor> anchors) {
        return troubles(anchors).stream()
                .map(roots::get)
                .map(drafts::get)
                .filter(Objects::nonNull)
                .findFirst();
    }
}

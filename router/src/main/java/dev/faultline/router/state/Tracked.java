package dev.faultline.router.state;

import dev.faultline.router.notices.Brief;
import dev.faultline.router.routes.Facts;
import java.util.Map;
import java.util.TreeMap;

/** An open incident, routed or not, and what each receiver knows of it. */
public record Tracked(Brief brief, Facts facts, Map<String, Told> told) {
    public Tracked with(String receiver, Told news) {
        Map<String, Told> all = new TreeMap<>(told);
        all.put(receiver, news);
        return new Tracked(brief, facts, all);
    }
}

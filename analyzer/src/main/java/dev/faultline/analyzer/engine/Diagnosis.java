package dev.faultline.analyzer.engine;

import java.util.List;
import java.util.Map;

/**
 * What the knowledge shows at one moment.
 *
 * @param roots for each trouble that is explained, the deepest one behind it
 * @param persistingProviders the keys of findings of running CNI providers, which are kept although they are no trouble
 */
record Diagnosis(
        List<Draft> drafts,
        List<Trouble> troubles,
        Map<Trouble, Trouble> roots,
        List<Run> runs,
        List<String> persistingProviders) {}

package dev.faultline.collector.text;

import dev.faultline.schemas.observation.Place;
import org.jspecify.annotations.Nullable;

/**
 * What a command, a banner or a file's path says about the lines under it.
 *
 * @param logs where bare log lines come from
 * @param describedKind the kind given to {@code kubectl describe}
 * @param asked the namespace, and the object that was described
 * @param listsAllPods the command lists a namespace's pods with no filter
 */
record Context(
        Place logs, @Nullable String program, @Nullable String describedKind, Place asked, boolean listsAllPods) {
    static final Context NONE = ofLogs(Place.NOWHERE, null);

    static Context ofLogs(Place place, @Nullable String program) {
        return new Context(place, program, null, Place.NOWHERE, false);
    }
}

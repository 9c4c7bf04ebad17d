package dev.faultline.history.query;

import dev.faultline.schemas.incident.Incident;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The questions that a store and a server both answer. Each throws {@link HistoryException} when it cannot. */
public interface History {
    int LARGEST_PAGE = 1000;

    Page list(Filter filter, @Nullable String cursor, int limit);

    /** The incident whose id is this, or is alone in starting with it. */
    Incident find(String id);

    Statistics statistics(Filter filter, Dimension by);

    /** What changed after a position that an earlier call gave. Without one, it gives only the present position. */
    Changes changes(Filter filter, @Nullable Long after);

    /** Asks for an open incident to be closed, and returns it as it stands. The analyzer acts a moment later. */
    Incident resolve(String id, String reason);

    /** Reads a page at a time, as far as the stream is consumed. */
    default Stream<Incident> all(Filter filter, int pageSize) {
        Iterator<Incident> incidents = new Pager(this, filter, pageSize);
        return Stream.iterate(incidents, Iterator::hasNext, same -> same).map(Iterator::next);
    }

    /** The latest incidents with the same cause that started no later, in any cluster. */
    default List<Incident> earlier(Incident incident, int limit) {
        return list(
                        Filter.ALL.withCause(incident.cause()),
                        Cursor.after(incident).text(),
                        limit)
                .incidents();
    }
}

package dev.faultline.history.store;

import dev.faultline.history.query.Facts;
import dev.faultline.schemas.incident.Incident;
import java.lang.reflect.RecordComponent;
import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides whether an incident can be stored and shown. One that the database refused would stop all after it. */
public final class Storable {
    private static final int LONGEST_NAME = 253;
    private static final long FARTHEST_SECONDS =
            Instant.parse("9999-12-31T23:59:59Z").getEpochSecond();
    private static final ClassValue<RecordComponent[]> COMPONENTS = new ClassValue<>() {
        @Override
        protected RecordComponent[] computeValue(Class<?> type) {
            return type.getRecordComponents();
        }
    };

    private Storable() {}

    /** @throws IllegalArgumentException naming the field that is missing or out of range */
    public static Incident checked(Incident incident) {
        complete("incident", incident);
        name("id", incident.id());
        name("cluster", incident.cluster());
        name("cause", incident.cause());
        incident.nodes().forEach(node -> name("a node", node));
        Facts.namespaces(incident).forEach(namespace -> name("a namespace", namespace));
        if (incident.trigger() != null) {
            name("the trigger's id", incident.trigger().id());
        }
        return incident;
    }

    private static void name(String field, String value) {
        if (value.isEmpty() || value.length() > LONGEST_NAME || value.indexOf('\0') >= 0) {
            throw new IllegalArgumentException(field + " must be a name of 1 to " + LONGEST_NAME + " characters");
        }
    }

    private static void complete(String field, @Nullable Object value) {
        if (value == null) {
            throw new IllegalArgumentException(field + " is missing");
        } else if (value instanceof Instant time && Math.abs(time.getEpochSecond()) > FARTHEST_SECONDS) {
            throw new IllegalArgumentException(field + " is out of range");
        } else if (value instanceof Collection<?> items) {
            items.forEach(item -> complete("an item of " + field, item));
        } else if (value instanceof Map<?, ?> map) {
            complete(field, map.values());
        } else if (value instanceof Record) {
            for (RecordComponent component : COMPONENTS.get(value.getClass())) {
                Object part = read(component, value);
                if (part != null || !component.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
                    complete(component.getName(), part);
                }
            }
        }
    }

    private static @Nullable Object read(RecordComponent component, Object owner) {
        try {
            return component.getAccessor().invoke(owner);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("the incident's records are public", e);
        }
    }
}

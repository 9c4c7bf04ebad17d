package dev.faultline.schemas.observation;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a Kubernetes object that matter to a diagnosis. Each one replaces the object's earlier state.
 *
 * @param status one word, as in the STATUS column of {@code kubectl get}
 * @param desired pods wanted by a workload, or containers in a pod
 * @param ready how many of those are ready
 * @param ageMillis how long the object had existed when it was seen
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record ObjectState(
        String objectKind,
        @JsonInclude String name,
        @Nullable String status,
        @Nullable String message,
        @Nullable Integer desired,
        @Nullable Integer ready,
        @Nullable Long ageMillis,
        List<Condition> conditions,
        List<Container> containers)
        implements Body {
    public ObjectState {
        requireNonNull(objectKind, "objectKind is missing");
        requireNonNull(name, "name is missing");
        conditions = List.copyOf(requireNonNullElse(conditions, List.of()));
        containers = List.copyOf(requireNonNullElse(containers, List.of()));
    }

    /** {@code lastedMillis} is how long the condition had had this status. */
    public record Condition(
            String type,
            String status,
            @Nullable String reason,
            @Nullable String message,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) long lastedMillis) {
        public Condition {
            requireNonNull(type, "type is missing");
            requireNonNull(status, "status is missing");
        }
    }

    /**
     * One container: its spec, and in a pod its status.
     *
     * @param arguments the command followed by its arguments
     * @param settings the few environment variables that tell how a CNI provider is set up
     */
    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    public record Container(
            @JsonInclude String name,
            @Nullable String image,
            List<String> arguments,
            Map<String, String> settings,
            List<Mount> mounts,
            int restarts,
            @Nullable Run current,
            @Nullable Run previous) {
        public Container {
            requireNonNull(name, "name is missing");
            arguments = List.copyOf(requireNonNullElse(arguments, List.of()));
            settings = Map.copyOf(requireNonNullElse(settings, Map.of()));
            mounts = List.copyOf(requireNonNullElse(mounts, List.of()));
        }
    }

    /** One instance of a container. The phase is {@code waiting}, {@code running} or {@code terminated}. */
    public record Run(
            String phase,
            @Nullable String reason,
            @Nullable Integer exitCode,
            @Nullable String message) {
        public Run {
            requireNonNull(phase, "phase is missing");
        }
    }

    /** A mounted volume. {@code files} is empty unless the volume lists the only files that it provides. */
    public record Mount(String path, List<String> files) {
        public Mount {
            requireNonNull(path, "path is missing");
            files = List.copyOf(requireNonNullElse(files, List.of()));
        }
    }
}

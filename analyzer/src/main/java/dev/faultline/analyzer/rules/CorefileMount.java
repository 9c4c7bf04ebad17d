package dev.faultline.analyzer.rules;

import static java.util.Comparator.comparingInt;

import dev.faultline.schemas.observation.ObjectState;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds a CoreDNS container whose {@code -conf} names a file that the volume mounted there does not provide. */
final class CorefileMount {
    private CorefileMount() {}

    static boolean isMissing(Statement statement, Map<String, String> details) {
        if (!(statement.body() instanceof ObjectState state)
                || !statement.text().startsWith(state.objectKind() + " ")
                || Objects.equals(state.desired(), 0)) {
            return false;
        }
        for (ObjectState.Container container : state.containers()) {
            String wanted = configFile(container.arguments());
            if (wanted == null
                    || !(container.name() + container.image() + wanted)
                            .toLowerCase(Locale.ROOT)
                            .matches(".*core(dns|file).*")) {
                continue;
            }
            Optional<ObjectState.Mount> nearest = container.mounts().stream()
                    .filter(mount -> (wanted + "/").startsWith(folder(mount)))
                    .max(comparingInt(mount -> mount.path().length()));
            if (nearest.isPresent() && lacks(nearest.get(), wanted)) {
                details.put("wanted", wanted);
                details.put("mounted", String.join(", ", nearest.get().files()));
                return true;
            }
        }
        return false;
    }

    private static boolean lacks(ObjectState.Mount mount, String wanted) {
        return !mount.files().isEmpty()
                && !wanted.equals(mount.path())
                && mount.files().stream().noneMatch(file -> wanted.equals(folder(mount) + file));
    }

    private static String folder(ObjectState.Mount mount) {
        return mount.path().endsWith("/") ? mount.path() : mount.path() + "/";
    }

    private static @Nullable String configFile(List<String> arguments) {
        for (int i = 0; i < arguments.size(); i++) {
            String argument = arguments.get(i).replaceFirst("^--", "-");
            if (argument.startsWith("-conf=")) {
                return argument.substring("-conf=".length());
            }
            if (argument.equals("-conf") && i + 1 < arguments.size()) {
                return arguments.get(i + 1);
            }
        }
        return null;
    }
}

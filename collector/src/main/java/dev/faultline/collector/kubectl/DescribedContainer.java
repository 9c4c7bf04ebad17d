package dev.faultline.collector.kubectl;

import dev.faultline.collector.objects.Containers;
import dev.faultline.schemas.observation.ObjectState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The lines of one container in {@code kubectl describe}. */
final class DescribedContainer {
    private static final int MOST_ARGUMENTS = 200;

    private final String name;
    private final Map<String, String> settings = new TreeMap<>();
    private final List<String> arguments = new ArrayList<>();
    private final Map<String, String> current = new HashMap<>();
    private final Map<String, String> previous = new HashMap<>();
    private final boolean init;
    private Map<String, String> run = current;
    private @Nullable String image;
    private boolean inArguments;
    private boolean ready;
    private int restarts;

    DescribedContainer(String name, boolean init) {
        this.name = name;
        this.init = init;
    }

    void field(String key, String value) {
        inArguments = key.equals("Args") || key.equals("Command");
        switch (key) {
            case "State", "Last State" -> {
                run = key.equals("State") ? current : previous;
                run.put("State", value.toLowerCase(Locale.ROOT));
            }
            case "Reason", "Message", "Exit Code" -> run.put(key, value);
            case "Image" -> image = value;
            case "Ready" -> ready = value.equals("True");
            case "Restart Count" -> restarts = value.matches("\\d{1,9}") ? Integer.parseInt(value) : 0;
            default -> {
                if (Containers.SETTINGS.contains(key) && !value.startsWith("<")) {
                    settings.put(key, value);
                }
            }
        }
    }

    /** A line that is no field. It may continue a list of arguments. */
    void other(String text) {
        if (inArguments && arguments.size() < MOST_ARGUMENTS) {
            arguments.add(text);
        }
    }

    boolean isInit() {
        return init;
    }

    boolean isReady() {
        return ready;
    }

    boolean hasState() {
        return current.containsKey("State") || previous.containsKey("State");
    }

    ObjectState.Container container() {
        return new ObjectState.Container(
                name,
                image,
                Containers.usefulArguments(arguments),
                settings,
                List.of(),
                restarts,
                run(current),
                run(previous));
    }

    private static ObjectState.@Nullable Run run(Map<String, String> fields) {
        String phase = fields.get("State");
        String exit = fields.getOrDefault("Exit Code", "");
        return phase == null
                ? null
                : new ObjectState.Run(
                        phase,
                        fields.get("Reason"),
                        exit.matches("-?\\d{1,9}") ? Integer.valueOf(exit) : null,
                        fields.get("Message"));
    }
}

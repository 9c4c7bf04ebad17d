package dev.faultline.analyzer.patterns;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is left of a pattern once it is known which literals a text holds. */
sealed interface Form permits Form.Settled, LinearForm, QuickForm {
    /** Adds the named groups that took part to the details, if there are any to add to. */
    boolean find(Text text, @Nullable Map<String, String> details);

    static void note(Map<String, String> details, String name, @Nullable String value) {
        if (value != null && !value.isBlank()) {
            details.putIfAbsent(name, value.strip());
        }
    }

    enum Settled implements Form {
        NEVER,
        ALWAYS;

        @Override
        public boolean find(Text text, @Nullable Map<String, String> details) {
            return this == ALWAYS;
        }
    }
}

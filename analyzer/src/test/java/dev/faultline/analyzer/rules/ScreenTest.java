package dev.faultline.analyzer.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.faultline.analyzer.Simulation;
import dev.faultline.analyzer.classify.Statements;
import dev.faultline.schemas.observation.Body;
import dev.faultline.schemas.observation.Level;
import dev.faultline.schemas.observation.Place;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScreenTest {
    private final Screen screen = new Screen(Simulation.BOOK, List.of("PRIVATE KEY"));

    @Test
    void noSampleThatTheRulesWouldUseIsScreenedOutHoweverItIsEscaped() {
        for (Rule rule : Simulation.BOOK.rules()) {
            for (Rule.Sample sample : rule.samples()) {
                String text = Statements.unescape(sample.text().strip());
                for (Level level : List.of(Level.INFO, Level.ERROR)) {
                    List<Effect> effects = Simulation.BOOK
                            .match(new Statement(
                                    Statement.Kind.LOG,
                                    text,
                                    sample.speaker(),
                                    Place.NOWHERE,
                                    new Body.Log(null, level, text),
                                    0))
                            .stream()
                            .map(match -> match.rule().effect())
                            .filter(effect -> !(effect instanceof Effect.Ignores))
                            .toList();
                    Screen.Worth least = effects.stream().anyMatch(Effect.Proves.class::isInstance)
                            ? Screen.Worth.READING
                            : effects.isEmpty() ? Screen.Worth.NOTHING : Screen.Worth.PROGRESS;

                    assertThat(worthOf(text.replace("\"", "\\\\\\\""), level == Level.ERROR))
                            .as(sample.location())
                            .isGreaterThanOrEqualTo(least);
                }
            }
        }
    }

    @Test
    void chatterIsWorthNothingUnlessItIsAnErrorThatNoRuleExcuses() {
        assertThat(worthOf("cleaning up dead shim", false)).isEqualTo(Screen.Worth.NOTHING);
        assertThat(worthOf("cleaning up dead shim", true)).isEqualTo(Screen.Worth.READING);
        assertThat(worthOf("Nameserver limits exceeded", true)).isEqualTo(Screen.Worth.NOTHING);
        assertThat(worthOf("\"SyncLoop REMOVE\" source=\"api\" pods=[\"shop/cart-0\"]", false))
                .isEqualTo(Screen.Worth.PROGRESS);
        assertThat(worthOf("-----BEGIN PRIVATE KEY-----", false)).isEqualTo(Screen.Worth.READING);
    }

    private Screen.Worth worthOf(String text, boolean serious) {
        byte[] bytes = text.getBytes(UTF_8);
        return screen.worthOf(bytes, 0, bytes.length, serious);
    }
}

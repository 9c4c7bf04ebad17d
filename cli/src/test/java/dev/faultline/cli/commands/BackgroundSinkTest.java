package dev.faultline.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BackgroundSinkTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 256, 20_001})
    void everyItemArrivesInOrder(int count) {
        List<Integer> arrived = new ArrayList<>();

        feed(count, arrived::add);

        assertThat(arrived).isEqualTo(IntStream.range(0, count).boxed().toList());
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 20_001})
    void theSinksFailureReachesTheSourceAndNothingFollowsIt(int count) {
        List<Integer> arrived = new ArrayList<>();

        assertThatIllegalStateException()
                .isThrownBy(() -> feed(count, item -> {
                    if (item == 3) {
                        throw new IllegalStateException("full");
                    }
                    arrived.add(item);
                }))
                .withMessage("full");
        assertThat(arrived).containsExactly(0, 1, 2);
    }

    private static void feed(int count, Consumer<Integer> sink) {
        try (BackgroundSink<Integer> background = new BackgroundSink<>(sink)) {
            IntStream.range(0, count).forEach(background::accept);
        }
    }
}

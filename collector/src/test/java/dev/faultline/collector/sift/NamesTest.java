package dev.faultline.collector.sift;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class NamesTest {
    @Test
    void aNameOfAnyLengthIsFoundAtAnyPosition() {
        for (int length = 1; length < 20; length++) {
            String name = "checkout-7d9f-x2k4q".substring(19 - length);
            Names names = new Names(List.of(name, "0123456789abcdef0123"));
            for (int before = 0; before < 12; before++) {
                byte[] text = (".".repeat(before) + name).getBytes(UTF_8);

                assertThat(names.mayBeIn(text, 0, text.length))
                        .as("%s after %d", name, before)
                        .isTrue();
                assertThat(names.mayBeIn(text, 0, text.length - 1))
                        .as("%s cut", name)
                        .isFalse();
            }
        }
    }

    @Test
    void aShortNameDoesNotMakeTheEndsOfIdsStandForThem() {
        byte[] other = "container 99887766554433220123 has started".getBytes(UTF_8);

        assertThat(Names.of(List.of("db-0", "0123456789abcdef0123")))
                .hasSize(2)
                .noneMatch(names -> names.mayBeIn(other, 0, other.length));
    }
}

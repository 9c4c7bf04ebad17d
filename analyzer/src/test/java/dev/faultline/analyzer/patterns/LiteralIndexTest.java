package dev.faultline.analyzer.patterns;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LiteralIndexTest {
    @Test
    void itAgreesWithAPlainSearchAndEqualFingerprintsMeanEqualLiterals() {
        Random random = new Random(7);
        IntFunction<String> word = length -> random.ints(length, 0, 3)
                .mapToObj(letter -> "abé".substring(letter, letter + 1))
                .collect(joining());
        List<String> literals = IntStream.range(0, 60)
                .mapToObj(number -> word.apply(3 + number % 5))
                .distinct()
                .toList();
        LiteralIndex index = new LiteralIndex(literals);
        Map<Long, BitSet> seen = new HashMap<>();

        for (int round = 0; round < 2_000; round++) {
            String text = word.apply(8);
            BitSet found = index.search(text.toUpperCase(Locale.ROOT));

            assertThat(found.stream())
                    .containsExactlyElementsOf(IntStream.range(0, literals.size())
                            .filter(number -> text.contains(literals.get(number)))
                            .boxed()
                            .toList());
            assertThat(seen.computeIfAbsent(index.fingerprint(text), fingerprint -> found))
                    .isEqualTo(found);
        }
        assertThat(seen).hasSizeBetween(50, 1_500);
    }

    @Test
    void walkingInQuartersGivesTheFingerprintOfOneWalk() {
        Random random = new Random(11);
        IntFunction<String> word = length -> random.ints(length, 0, 2)
                .mapToObj(letter -> "ab".substring(letter, letter + 1))
                .collect(joining());
        String longest = word.apply(70);
        LiteralIndex index = new LiteralIndex(
                Stream.concat(Stream.of(longest), IntStream.range(2, 40).mapToObj(word))
                        .toList());

        for (int round = 0; round < 500; round++) {
            String text = word.apply(random.nextInt(40))
                    + longest.substring(0, 60 + random.nextInt(11))
                    + word.apply(random.nextInt(40));

            assertThat(index.fingerprint(text)).isEqualTo(index.fingerprint(text + "\u00e9"));
        }
    }

    @Test
    void rawBytesAreReadPastBackslashesAndOddOnesAreReported() {
        LiteralIndex index = LiteralIndex.forRawBytes(List.of("type=\"calico\""));
        byte[] escaped = "-- Type=\\\\\\\"calico\\\" --".getBytes(UTF_8);

        assertThat(index.search(new String(escaped, UTF_8)).stream()).containsExactly(0);
        assertThat(index.fingerprint(escaped, 0, escaped.length)).isEqualTo(index.fingerprint("type=\"calico\""));
        assertThat(index.search("caf\u00e9").stream()).containsExactly(1);
    }
}

package dev.weft.cypher.function.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.engine.error.WeftException;
import dev.weft.engine.work.Cancellation;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.Stream;

class BoundedRegexTest {
    private static final List<String> PIECES =
            List.of(
                    "a", "b", "=", ".", "|", "(", ")", "(?:", "(?i)", "(?=", "(?<!", "*", "+", "?", "{2}", "^", "$",
                    "[", "[^", "]", "&&", "-", "\\b", "\\1", "\\(", "\\\\", "\\Q", "\\E", "\\c(", "\\p{L}");

    @Test
    void tollsChangeNoMatch() {
        SplittableRandom random = new SplittableRandom(1);
        List<String> texts =
                List.of("", "a", "A", "b", "ab", "aa", "aab", "=", "(", "?", "|", "]", "a]", "^", "\\", "h");
        for (int round = 0; round < 30_000; round++) {
            String source =
                    random.ints(1 + random.nextInt(6), 0, PIECES.size())
                            .mapToObj(PIECES::get)
                            .collect(Collectors.joining());
            Pattern plain;
            try {
                plain = Pattern.compile(source);
            } catch (PatternSyntaxException _) {
                continue;
            }
            assertThat(texts.stream().filter(new BoundedRegex(source, new Cancellation())::matches))
                    .as(source)
                    .containsExactlyElementsOf(texts.stream().filter(plain.asMatchPredicate()).toList());
        }
    }

    static Stream<String> runaways() {
        return Stream.of(
                "(.*a){25}b",
                "a*+" + "(|)".repeat(60) + "b",
                "a*+" + "$?".repeat(60) + "b",
                "((){2000000000}){2000000000}b");
    }

    @ParameterizedTest
    @MethodSource("runaways")
    void givesUpOnRunawayBacktracking(String source) {
        assertThatThrownBy(() -> new BoundedRegex(source, new Cancellation()).matches("a".repeat(60)))
                .isInstanceOf(WeftException.class)
                .hasMessageContaining("backtracks too much");
    }

    @Test
    void refusesAMatchTooDeepForTheStack() {
        assertThatThrownBy(() -> new BoundedRegex("(a|bc)*", new Cancellation()).matches("abc".repeat(1_000_000)))
                .isInstanceOf(WeftException.class);
    }
}

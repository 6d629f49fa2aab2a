package dev.weft.cypher.session;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/// Statements as programs write them, with more variables than a batch keeps in a plain array.
class LargeStatementsTest extends DatabaseFixture {
    private static final int COUNT = 1100;

    @Test
    void createsADump() {
        run(each("CREATE (n%1$d:N {id: %1$d})", " ") + each(" CREATE (n0)-[:R]->(n%d)", ""));
        assertThat(row("MATCH (:N {id: 0})-[:R]->(n) RETURN count(DISTINCT n), sum(n.id)"))
                .containsExactly((long) COUNT, COUNT * (COUNT - 1L) / 2);
    }

    @Test
    void carriesManyColumnsThroughAFilterAndASort() {
        assertThat(
                        row(
                                "UNWIND [2, 3, 1] AS i WITH "
                                        + each("i * %1$d AS c%1$d", ", ")
                                        + " WHERE c1 > 1 RETURN "
                                        + each("c%d", ", ")
                                        + " ORDER BY c1 DESC LIMIT 1"))
                .isEqualTo(LongStream.range(0, COUNT).map(i -> 3 * i).boxed().toList());
    }

    @Test
    void keepsApartACreateThatReadsTheOneBefore() {
        assertThat(row("CREATE (:A) CREATE (b {n: COUNT { CALL db.labels() YIELD label }}) CREATE (:C) RETURN b.n"))
                .containsExactly(1L);
    }

    /// A parenthesis keeps a list from being read as one literal.
    @Test
    void readsALongListOfConstantsAsTheGrammarDoes() {
        SplittableRandom random = new SplittableRandom(1);
        for (int round = 0; round < 20; round++) {
            String elements = Stream.generate(() -> constant(random, 3)).limit(20).collect(Collectors.joining(", "));
            List<?> both = row("RETURN [0, %1$s] AS collapsed, [(0), %1$s] AS parsed".formatted(elements));
            assertThat(both.getFirst()).isEqualTo(both.getLast());
        }
    }

    private static String constant(SplittableRandom random, int depth) {
        List<String> leaves =
                List.of(
                        "0x1F",
                        "- 7",
                        "-9223372036854775808",
                        "-0.0",
                        "1e3",
                        "'a]'",
                        "TRUE",
                        "false",
                        "null",
                        "[]",
                        "{}");
        return switch (depth == 0 ? 0 : random.nextInt(4)) {
            case 1 -> "[%s, %s]".formatted(constant(random, depth - 1), constant(random, depth - 1));
            case 2 ->
                    "{k: %s, %s: %s}"
                            .formatted(
                                    constant(random, depth - 1),
                                    List.of("k", "`a b`", "null", "in").get(random.nextInt(4)),
                                    constant(random, depth - 1));
            default -> leaves.get(random.nextInt(leaves.size()));
        };
    }

    private static String each(String template, String separator) {
        return IntStream.range(0, COUNT).mapToObj(template::formatted).collect(Collectors.joining(separator));
    }
}

package dev.weft.cypher.bind;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.cypher.bound.BoundStatement;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Statement;
import dev.weft.cypher.bound.Steps;
import dev.weft.cypher.procedure.builtin.Procedures;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

class StatementCacheTest {
    private int compiled;
    private final StatementCache<BoundStatement> cache =
            new StatementCache<>(
                    new Procedures(List.of()),
                    statement -> {
                        compiled++;
                        return statement;
                    });

    @Test
    void sharesAPlanBetweenLiterals() {
        BoundStatement plan = cache.get("MATCH (n {a: 1, b: 'x'}) RETURN n LIMIT 5").plan();
        StatementCache.Prepared<BoundStatement> other = cache.get("MATCH (n {a: 0x10, b: \"🙂\"}) RETURN n LIMIT 7");
        assertThat(other.plan()).isSameAs(plan);

        Statement.Query query = (Statement.Query) plan.statement();
        assertThat(query.parameters()).isEmpty();
        assertThat(
                        query.steps().stream()
                                .flatMap(step -> Steps.expressions(step).stream())
                                .map(expr -> expr instanceof Expr.Call call ? call.arguments().getLast() : expr)
                                .map(expr -> other.literals().get(((Expr.Parameter) expr).name())))
                .containsExactly(16L, "🙂", 7L);
    }

    @ParameterizedTest
    @CsvSource(
            delimiterString = " => ",
            quoteCharacter = '~',
            textBlock =
                    """
        RETURN ? => 1 => 2
        RETURN ? => 1 => 0x1
        RETURN ? AS a => 1 => 1.0
        RETURN -? AS a => 1 => 9223372036854775808
        EXPLAIN RETURN ? AS a => 1 => 2
        MATCH (a)-[*1..?]->() RETURN a => 2 => 3
        LOAD CSV FROM 'f' AS row RETURN row[?] AS a => 1 => 2
        LOAD CSV FROM 'f' AS row RETURN row[?] AS a => 9999999999 => 2
        LOAD CSV WITH HEADERS FROM 'f' AS row RETURN row[?] AS a => 'x' => 'y'
        LOAD CSV FROM 'f' AS row FIELDTERMINATOR ? RETURN row => ';' => ','
        MATCH (n) RETURN n.k % 2 AS a ORDER BY n.k % ? => 2 => 3
        """)
    void keepsApartLiteralsThatShapeThePlan(String template, String first, String second) {
        BoundStatement plan = cache.get(template.replace("?", first)).plan();
        assertThat(cache.get(template.replace("?", second)).plan()).isNotSameAs(plan);
    }

    @Test
    void sharesAPlanBetweenLongListsOfConstants() {
        BoundStatement plan = cache.get("RETURN [" + "1, ".repeat(20) + "2] AS a").plan();
        var other = cache.get("RETURN [" + "{k: [-1, 'x', true], `a b`: -0.5}, ".repeat(40) + "null] AS a");
        assertThat(other.plan()).isSameAs(plan);
        List<Object> expected =
                new ArrayList<>(Collections.nCopies(40, Map.of("k", List.of(-1L, "x", true), "a b", -0.5)));
        expected.add(null);
        assertThat(other.literals().values()).containsExactly(expected);
        assertThat(cache.get("RETURN  []  AS a").plan()).isNotSameAs(plan);
    }

    @Test
    void keepsAPlanForEachValueOfAPinnedLiteral() {
        for (int id = 0; id < 10; id++) {
            cache.get("MATCH (a {id: %d})-[*%d]->(b) RETURN b".formatted(id, id % 2));
        }
        assertThat(compiled).isEqualTo(2);
    }

    @Test
    void findsTheErrorsThatALiteralCauses() {
        cache.get("MATCH (n) RETURN n.k + 1 AS a, count(*) AS c ORDER BY n.k + 1 SKIP -0");
        assertThatThrownBy(() -> cache.get("MATCH (n) RETURN n.k + 100 AS a, count(*) AS c ORDER BY n.k + 1 SKIP -0"))
                .hasMessageContaining("(line 1, column 57");
        assertThatThrownBy(() -> cache.get("MATCH (n) RETURN n.k + 1 AS a, count(*) AS c ORDER BY n.k + 1 SKIP -1"))
                .hasMessageContaining("non-negative");
    }

    @Test
    void forgetsWhatIsNotUsedAndKeepsWhatIs() {
        BoundStatement idle = cache.get("RETURN 0 AS idle").plan();
        BoundStatement busy = cache.get("RETURN 0 AS busy").plan();
        String padding = " ".repeat(RecentEntries.CAPACITY / 10);
        for (int i = 0; i < 30; i++) {
            cache.get("RETURN 0 AS a" + i + padding);
            assertThat(cache.get("RETURN 0 AS busy").plan()).isSameAs(busy);
        }
        assertThat(cache.get("RETURN 0 AS idle").plan()).isNotSameAs(idle);
    }

    @Test
    void dropsAPlanThatWasBeingMadeWhenItWasCleared() {
        AtomicReference<StatementCache<Integer>> self = new AtomicReference<>();
        self.set(
                new StatementCache<>(
                        new Procedures(List.of()),
                        _ -> {
                            if (compiled == 0) {
                                self.get().clear();
                            }
                            return ++compiled;
                        }));
        assertThat(Stream.generate(() -> self.get().get("RETURN 1").plan()).limit(3)).containsExactly(1, 2, 2);
    }
}

package dev.weft.cypher.relational;

import static dev.weft.cypher.batch.ListSource.drain;
import static dev.weft.cypher.batch.ListSource.row;
import static dev.weft.cypher.eval.TestContext.literal;
import static dev.weft.cypher.eval.TestContext.variable;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.cypher.batch.ListSource;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.batch.RandomRows;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.eval.TestContext;
import dev.weft.engine.column.Column;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.value.Ordering;

import org.junit.jupiter.api.Test;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;

/// Each operator is drained twice, because running out must leave it ready to start again.
class OrderingOperatorsTest {
    private static final int[] ALL = {0, 1, 2};

    private final TestContext context = new TestContext();
    private final SplittableRandom random = new SplittableRandom(3);

    @Test
    void sortIsStableWithAndWithoutALimit() {
        for (int round = 0; round < 150; round++) {
            List<List<Object>> rows = table();
            List<Step.SortKey> keys = new ArrayList<>();
            Comparator<List<Object>> order = (_, _) -> 0;
            for (int slot : random.nextBoolean() ? List.of(0) : List.of(1, 0)) {
                keys.add(new Step.SortKey(variable(slot), random.nextBoolean()));
                Comparator<List<Object>> byKey = Comparator.comparing(row -> row.get(slot), Ordering::compare);
                order = order.thenComparing(keys.getLast().descending() ? byKey.reversed() : byKey);
            }
            long skip = random.nextInt(3) * 400L;
            long limit = random.nextBoolean() ? Long.MAX_VALUE : random.nextInt(1 << random.nextInt(12));
            Window window = window(skip, limit);
            Sort sort =
                    new Sort(
                            new ListSource(rows, random),
                            keys,
                            ALL,
                            random.nextInt(4) == 0 ? null : window,
                            null,
                            context);
            assertTwice(
                    new Page(sort, window, random.nextBoolean(), context),
                    rows.stream().sorted(order).skip(skip).limit(limit).toList());
        }
    }

    @Test
    void distinctKeepsTheFirstRowOfEachGroup() {
        for (int round = 0; round < 150; round++) {
            List<List<Object>> rows = table();
            List<Variable> keys = List.of(variable(0), variable(1)).subList(0, random.nextInt(5) % 3);
            Set<Object> seen = new TreeSet<>(Ordering::compare);
            assertTwice(
                    new Distinct(new ListSource(rows, random), keys, context),
                    rows.stream().filter(row -> seen.add(row.subList(0, keys.size()))).toList());
        }
    }

    @Test
    void limitStopsPullingUnlessItIsExhaustive() {
        List<List<Object>> rows = Collections.nCopies(5000, row(1L));
        ListSource lazy = new ListSource(rows, random);
        assertThat(drain(new Page(lazy, window(0L, 1L), false, context))).hasSize(1);
        assertThat(lazy.rowsGiven()).isLessThanOrEqualTo(Column.BATCH_ROWS);
        ListSource writing = new ListSource(rows, random);
        assertThat(drain(new Page(writing, window(0L, 0L), true, context))).isEmpty();
        assertThat(writing.rowsGiven()).isEqualTo(rows.size());
    }

    @Test
    void skipAndLimitMustBeNonNegativeIntegers() {
        for (Object bad : row(-1L, 1.0, "1", null)) {
            for (Window window : List.of(window(bad, 1L), window(1L, bad))) {
                assertThatThrownBy(() -> drain(new Page(new SingleRow(context), window, false, context)))
                        .hasFieldOrPropertyWithValue("code", ErrorCode.ARGUMENT);
            }
        }
    }

    @Test
    void unwindStreamsAndStopsWhenCancelled() {
        Expr range = new Expr.Call("range", List.of(literal(1L), literal(1L << 40)));
        Step.Unwind huge = new Step.Unwind(range, variable(0));
        Unwind unwind = new Unwind(new SingleRow(context), huge, context);
        assertThat(drain(new Page(unwind, window(3000L, 2L), false, context), 0))
                .containsExactly(row(3001L), row(3002L));
        context.cancellation().cancel();
        assertThatThrownBy(unwind::next).hasFieldOrPropertyWithValue("code", ErrorCode.TERMINATED);
    }

    private List<List<Object>> table() {
        return RandomRows.table(random, RandomRows.ANYTHING, RandomRows.ANYTHING, RandomRows.ANYTHING);
    }

    private Window window(Object skip, Object limit) {
        return new Window(new Step.Page(literal(skip), literal(limit)), context);
    }

    private static void assertTwice(Operator operator, List<List<Object>> expected) {
        assertThat(drain(operator, ALL)).isEqualTo(expected);
        assertThat(drain(operator, ALL)).isEqualTo(expected);
    }
}

package dev.weft.cypher.relational;

import static dev.weft.cypher.batch.ListSource.drain;
import static dev.weft.cypher.batch.ListSource.row;
import static dev.weft.cypher.eval.TestContext.literal;
import static dev.weft.cypher.eval.TestContext.ref;
import static dev.weft.cypher.eval.TestContext.variable;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.cypher.aggregate.Aggregator;
import dev.weft.cypher.batch.ListSource;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.eval.TestContext;
import dev.weft.engine.value.Ordering;

import org.junit.jupiter.api.Test;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/// Each outer row has a name and a list, and the inner chains unwind that list.
class CorrelatedTest {
    private static final int NAME = 0;
    private static final int LIST = 1;
    private static final int ELEMENT = 2;
    private static final int RESULT = 3;
    private static final int SPARE = 4;

    private final TestContext context = new TestContext();
    private final SplittableRandom random = new SplittableRandom(5);
    private final Argument argument = new Argument(context);
    private final List<List<Object>> outer = outerRows();
    private final ListSource source = new ListSource(outer, random);

    @Test
    void applyJoinsEachRowToItsInnerRows() {
        assertJoins(apply(elements(argument), Apply.Mode.JOIN, ELEMENT), ELEMENT, list -> list);
    }

    @Test
    void bothOptionalFormsJoinUnmatchedRowsToNull() {
        UnaryOperator<List<Object>> orNull = list -> list.isEmpty() ? Collections.singletonList(null) : list;
        assertJoins(apply(elements(argument), Apply.Mode.OPTIONAL, ELEMENT), ELEMENT, orNull);
        int[] returned = {ELEMENT};
        assertJoins(new OptionalApply(source, argument, elements(argument), returned, SPARE, context), ELEMENT, orNull);
    }

    @Test
    void aUnitSubqueryPassesEachRowOnOnceAndReportsEachEnd() {
        AtomicInteger ends = new AtomicInteger();
        Apply apply =
                new Apply(
                        source,
                        argument,
                        elements(argument),
                        Apply.Mode.UNIT,
                        new int[0],
                        ends::incrementAndGet,
                        context);
        assertThat(drain(apply, NAME, LIST)).isEqualTo(outer);
        assertThat(ends).hasValue(outer.size());
    }

    @Test
    void distinctSortAndLimitStartAfreshForEachRow() {
        Window topTwo = new Window(new Step.Page(null, literal(2L)), context);
        Operator inner = new Distinct(elements(argument), List.of(variable(ELEMENT)), context);
        inner = new Sort(inner, List.of(new Step.SortKey(variable(ELEMENT), true)), new int[0], topTwo, null, context);
        assertJoins(
                apply(new Page(inner, topTwo, false, context), Apply.Mode.JOIN, ELEMENT),
                ELEMENT,
                list -> list.stream().distinct().sorted((a, b) -> Ordering.compare(b, a)).limit(2).toList());
    }

    @Test
    void outerVariablesOutliveAnAggregationEvenOfNoRows() {
        Step.Aggregation count = new Step.Aggregation(variable(SPARE), "count", false, List.of());
        Aggregator aggregator = new Aggregator(new Step.Aggregate(List.of(), List.of(count)), context);
        Step.Assignment both = new Step.Assignment(variable(RESULT), new Expr.ListOf(List.of(ref(SPARE), ref(LIST))));
        Operator inner = new Project(new Aggregation(elements(argument), aggregator, argument), List.of(both), context);
        assertJoins(apply(inner, Apply.Mode.JOIN, RESULT), RESULT, list -> List.of(row((long) list.size(), list)));
    }

    @Test
    void aUnionRunsEveryBranchForEachRow() {
        Argument second = new Argument(context);
        List<UnionAll.Branch> branches =
                List.of(
                        new UnionAll.Branch(argument, elements(argument), List.of(variable(ELEMENT))),
                        new UnionAll.Branch(second, second, List.of(variable(LIST))));
        assertJoins(
                new UnionAll(source, branches, List.of(variable(RESULT)), context),
                RESULT,
                list -> Stream.concat(list.stream(), Stream.of(list)).toList());
    }

    private Operator elements(Argument leaf) {
        return new Unwind(leaf, new Step.Unwind(ref(LIST), variable(ELEMENT)), context);
    }

    private Apply apply(Operator inner, Apply.Mode mode, int returned) {
        return new Apply(source, argument, inner, mode, new int[] {returned}, () -> {}, context);
    }

    /// Checks a whole run, one that follows a rewind part of the way through, and one that follows the end.
    private void assertJoins(Operator operator, int slot, UnaryOperator<List<Object>> innerRows) {
        List<List<Object>> expected = new ArrayList<>();
        for (List<Object> row : outer) {
            for (Object value : innerRows.apply(new ArrayList<>((List<?>) row.get(LIST)))) {
                expected.add(row(row.get(NAME), value));
            }
        }
        assertThat(drain(operator, NAME, slot)).isEqualTo(expected);
        assertThat(operator.next()).isNotNull();
        operator.rewind();
        assertThat(drain(operator, NAME, slot)).isEqualTo(expected);
    }

    /// The first list and a few others are longer than a batch, and one stretch of over a batch has only empty ones.
    private List<List<Object>> outerRows() {
        List<List<Object>> rows = new ArrayList<>();
        for (int i = 0; i < 5000; i++) {
            int length = i > 2000 && i < 3500 ? 0 : i % 900 == 0 ? 2500 : random.nextInt(4);
            List<Object> list = new ArrayList<>();
            random.longs(length, 0, 50).forEach(n -> list.add(n % 7 == 0 ? "text " + n : n));
            rows.add(row("row " + i, list));
        }
        return rows;
    }
}

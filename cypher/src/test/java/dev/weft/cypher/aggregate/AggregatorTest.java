package dev.weft.cypher.aggregate;

import static dev.weft.cypher.batch.ListSource.drain;
import static dev.weft.cypher.batch.ListSource.row;
import static dev.weft.cypher.eval.TestContext.literal;
import static dev.weft.cypher.eval.TestContext.ref;
import static dev.weft.cypher.eval.TestContext.variable;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.ListSource;
import dev.weft.cypher.batch.MorselSource;
import dev.weft.cypher.batch.RandomRows;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.eval.TestContext;
import dev.weft.cypher.relational.Aggregation;
import dev.weft.engine.column.Column;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.value.CypherDuration;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.Ordering;
import dev.weft.engine.work.Workers;

import org.junit.jupiter.api.Test;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;

class AggregatorTest {
    private static final int VALUE = 2;
    private static final int RESULT = 3;

    private final TestContext context = new TestContext();
    private final SplittableRandom random = new SplittableRandom(1);

    @Test
    void everyFunctionAgreesWithAListModelHoweverManyLanesShareTheRows() {
        for (int round = 0; round < 30; round++) {
            for (AggregateFunction function : AggregateFunction.values()) {
                int valueKinds =
                        switch (function) {
                            case COUNT, MIN, MAX, COLLECT -> RandomRows.ANYTHING;
                            default -> RandomRows.NUMBERS;
                        };
                int keyCount = random.nextInt(3);
                boolean distinct = random.nextBoolean();
                Step.Aggregate step = step(function, distinct, keyCount, 0.3);
                int lanes = random.nextInt(1, 4);
                Aggregator alone = new Aggregator(step, context);
                for (int use = 0; use < 2; use++) {
                    List<List<Object>> rows =
                            RandomRows.table(random, RandomRows.ANYTHING, RandomRows.ANYTHING, valueKinds);
                    assertAgree(run(alone, rows, keyCount), model(rows, function, distinct, keyCount), function);
                    assertAgree(runShared(step, lanes, rows), model(rows, function, distinct, keyCount), function);
                }
            }
        }
    }

    @Test
    void integerSumsAreExactAndBecomeFloatsOnlyIfTheyDoNotFit() {
        long most = Long.MAX_VALUE;
        assertThat(of(AggregateFunction.SUM, 1L << 53, 1L, 2L)).isEqualTo((1L << 53) + 3);
        assertThat(of(AggregateFunction.SUM, most, most, -most, -1L)).isEqualTo(most - 1);
        assertThat(of(AggregateFunction.SUM, -most, -1L)).isEqualTo(Long.MIN_VALUE);
        assertThat(of(AggregateFunction.SUM, most, 1L)).isEqualTo(0x1p63);
        assertThat(of(AggregateFunction.SUM, -most, -most, -most, -most)).isEqualTo(-0x1p65);
        assertThat(of(AggregateFunction.AVG, most, most)).isEqualTo(0x1p63);
    }

    @Test
    void floatSumsLoseNothingToTheOrderOfTheirTerms() {
        assertThat(of(AggregateFunction.SUM, 1e100, 1.0, -1e100)).isEqualTo(1.0);
        assertThat(of(AggregateFunction.SUM, 1.0, Double.POSITIVE_INFINITY)).isEqualTo(Double.POSITIVE_INFINITY);
        assertThat((Double) of(AggregateFunction.SUM, 1L, Double.NaN)).isNaN();
        assertThat(of(AggregateFunction.AVG, Double.MAX_VALUE, Double.MAX_VALUE)).isEqualTo(Double.MAX_VALUE);
    }

    @Test
    void durationsAreSummedAndAveragedButNotWithNumbers() {
        CypherDuration hour = new CypherDuration(0, 0, 3600, 0);
        CypherDuration longer = new CypherDuration(0, 1, 1800, 0);
        assertThat(of(AggregateFunction.SUM, hour, null, longer)).isEqualTo(new CypherDuration(0, 1, 5400, 0));
        assertThat(of(AggregateFunction.AVG, hour, null, longer)).isEqualTo(new CypherDuration(0, 0, 45_900, 0));
        assertThatThrownBy(() -> of(AggregateFunction.SUM, hour, 1L)).hasMessageContaining("cannot mix");
    }

    @Test
    void badArgumentsAreRefused() {
        for (String name : List.of("SUM", "avg", "stdev", "percentileDisc")) {
            assertThatThrownBy(() -> of(AggregateFunction.find(name), 1L, "2"))
                    .hasFieldOrPropertyWithValue("code", ErrorCode.TYPE);
        }
        Aggregator beyondOne = new Aggregator(step(AggregateFunction.PERCENTILE_CONT, false, 0, 1.5), context);
        assertThatThrownBy(() -> run(beyondOne, List.of(row(0L, 0L, 1L)), 0))
                .hasFieldOrPropertyWithValue("code", ErrorCode.ARGUMENT);
    }

    @Test
    void onlyCollectDependsOnOrder() {
        assertThat(AggregateFunction.values())
                .filteredOn(function -> Aggregator.dependsOnOrder(step(function, false, 1, 0.5)))
                .containsExactly(AggregateFunction.COLLECT);
    }

    @Test
    void keysWhoseHashesCollideStayApart() {
        Column sameHash = Column.of(1L, true, LocalDate.ofEpochDay(1), new NodeRef(1), 1.0, true);
        assertThat(new GroupTable(1, new TestContext()).assign(new Column[] {sameHash}, 6))
                .startsWith(0, 1, 2, 3, 0, 1);
    }

    /// The result for some values, which must be the same with and without a grouping key.
    private Object of(AggregateFunction function, Object... values) {
        List<List<Object>> rows = new ArrayList<>(Arrays.stream(values).map(value -> row(0L, 0L, value)).toList());
        rows.addFirst(row(1L, 0L, null));
        Object ungrouped = run(new Aggregator(step(function, false, 0, 0.5), context), rows, 0).getLast().getLast();
        Object grouped = run(new Aggregator(step(function, false, 1, 0.5), context), rows, 1).getLast().getLast();
        assertThat(grouped).isEqualTo(ungrouped);
        return grouped;
    }

    private static Step.Aggregate step(AggregateFunction function, boolean distinct, int keyCount, double fraction) {
        List<Expr> arguments = List.of(ref(VALUE), literal(fraction)).subList(0, function.arity());
        return new Step.Aggregate(
                List.of(variable(0), variable(1)).subList(0, keyCount),
                List.of(new Step.Aggregation(variable(RESULT), function.cypherName(), distinct, arguments)));
    }

    private List<List<Object>> run(Aggregator aggregator, List<List<Object>> rows, int keyCount) {
        return drain(new Aggregation(new ListSource(rows, random), aggregator, null), slots(keyCount));
    }

    /// Gives each lane one stretch of the rows. Few groups make one partition, which keeps their order.
    private List<List<Object>> runShared(Step.Aggregate step, int lanes, List<List<Object>> rows) {
        SharedAggregation shared = new SharedAggregation(step, Collections.nCopies(lanes, context));
        int from = 0;
        for (int lane = 0; lane < lanes; lane++) {
            int to = lane == lanes - 1 ? rows.size() : random.nextInt(from, rows.size() + 1);
            ListSource source = new ListSource(rows.subList(from, to), random);
            for (Batch batch = source.next(); batch != null; batch = source.next()) {
                shared.lane(lane).add(batch);
            }
            from = to;
        }
        try (Workers workers = new Workers(2)) {
            shared.finish(workers);
        }
        List<List<Object>> groups = new ArrayList<>();
        for (MorselSource source = shared.newSource(context); source.claim() != MorselSource.NONE; ) {
            groups.addAll(drain(source, slots(step.keys().size())));
        }
        return groups;
    }

    private static int[] slots(int keyCount) {
        return IntStream.concat(IntStream.range(0, keyCount), IntStream.of(RESULT)).toArray();
    }

    private static void assertAgree(
            List<List<Object>> actual, List<List<Object>> expected, AggregateFunction function) {
        assertThat(actual).hasSameSizeAs(expected);
        boolean rounds = function == AggregateFunction.STDEV || function == AggregateFunction.STDEV_P;
        for (int i = 0; rounds && i < actual.size(); i++) {
            double deviation = (Double) expected.get(i).removeLast();
            assertThat((Double) actual.get(i).removeLast()).isCloseTo(deviation, within(1e-9 * (1 + deviation)));
        }
        assertThat(actual).as(function.cypherName()).isEqualTo(expected);
    }

    private static List<List<Object>> model(
            List<List<Object>> rows, AggregateFunction function, boolean distinct, int keyCount) {
        Map<List<Object>, List<Object>> groups = new TreeMap<>(Ordering::compare);
        List<List<Object>> results = new ArrayList<>();
        for (List<Object> row : keyCount == 0 && rows.isEmpty() ? List.of(row(null, null, null)) : rows) {
            List<Object> key = row.subList(0, keyCount);
            if (groups.putIfAbsent(key, new ArrayList<>()) == null) {
                results.add(new ArrayList<>(key));
            }
            groups.get(key).add(row.get(VALUE));
        }
        for (List<Object> result : results) {
            Set<Object> seen = new TreeSet<>(Ordering::compare);
            List<Object> values =
                    groups.get(result).stream()
                            .filter(value -> value != null && (seen.add(value) || !distinct))
                            .toList();
            result.add(fold(function, values));
        }
        return results;
    }

    /// The random numbers are halves of modest size, so their sums are exact in floating point.
    private static Object fold(AggregateFunction function, List<Object> values) {
        int n = values.size();
        List<Object> sorted = values.stream().sorted(Ordering::compare).toList();
        double sum = values.stream().mapToDouble(AggregatorTest::number).sum();
        double squares = values.stream().mapToDouble(value -> Math.pow(number(value) - sum / n, 2)).sum();
        return switch (function) {
            case COUNT -> (long) n;
            case COLLECT -> values;
            case MIN -> values.stream().min(Ordering::compare).orElse(null);
            case MAX -> values.stream().max(Ordering::compare).orElse(null);
            case SUM -> values.stream().allMatch(Long.class::isInstance) ? (Object) (long) sum : (Object) sum;
            case AVG -> n == 0 ? null : (Object) (sum / n);
            case STDEV -> n < 2 ? 0.0 : Math.sqrt(squares / (n - 1));
            case STDEV_P -> n < 2 ? 0.0 : Math.sqrt(squares / n);
            case PERCENTILE_DISC -> n == 0 ? null : sorted.get((int) Math.ceil(0.3 * n) - 1);
            case PERCENTILE_CONT -> n == 0 ? null : interpolate(sorted, 0.3 * (n - 1));
        };
    }

    private static Object interpolate(List<Object> sorted, double place) {
        int floor = (int) Math.floor(place);
        int ceiling = (int) Math.ceil(place);
        if (floor == ceiling) {
            return sorted.get(floor);
        }
        return number(sorted.get(floor)) * (ceiling - place) + number(sorted.get(ceiling)) * (place - floor);
    }

    private static double number(Object value) {
        return value instanceof Number number ? number.doubleValue() : 0;
    }
}

package dev.weft.cypher.path;

import static dev.weft.cypher.batch.ListSource.drain;
import static dev.weft.cypher.batch.ListSource.row;
import static dev.weft.cypher.eval.TestContext.literal;
import static dev.weft.cypher.eval.TestContext.ref;
import static dev.weft.cypher.eval.TestContext.variable;
import static dev.weft.cypher.path.Slots.FROM;
import static dev.weft.cypher.path.Slots.HOP;
import static dev.weft.cypher.path.Slots.LIST;
import static dev.weft.cypher.path.Slots.NUMBER;
import static dev.weft.cypher.path.Slots.OTHER;
import static dev.weft.cypher.path.Slots.OTHERS;
import static dev.weft.cypher.path.Slots.PATH;
import static dev.weft.cypher.path.Slots.TO;
import static dev.weft.cypher.path.Slots.call;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.cypher.batch.ListSource;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.eval.TestContext;
import dev.weft.cypher.relational.Project;
import dev.weft.engine.value.Direction;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.PathRef;
import dev.weft.engine.value.RelationshipRef;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Holds both operators to a brute-force enumeration, on small random multigraphs.
class PathPropertyTest {
    private static final int GRAPHS = 120;
    private static final int WALKS_PER_GRAPH = 8;
    private static final List<List<String>> TYPE_CHOICES =
            List.of(List.of(), List.of(), List.of(), List.of("A"), List.of("B", "A", "B"), List.of("Absent", "B"));

    private final TestContext context = new TestContext();

    @Test
    void findsEveryTrail() {
        forEachCase(
                Pattern.Selection.ALL,
                each -> {
                    int[] slots =
                            each.walk.wantsRelationships()
                                    ? new int[] {NUMBER, FROM, TO, LIST}
                                    : new int[] {NUMBER, FROM, TO};
                    List<List<Object>> expected = new ArrayList<>();
                    for (List<Object> input : each.rows) {
                        each.matches(input).forEach(match -> expected.add(match.subList(0, slots.length)));
                    }
                    each.assertRows(each.run(search(each, each.walk), slots), expected);
                });
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void findsAllShortestPaths(boolean conditional) {
        forEachCase(
                Pattern.Selection.ALL_SHORTEST,
                each ->
                        each.assertRows(
                                runShortest(each, conditional),
                                each.rows.stream().flatMap(input -> shortest(each, input, conditional)).toList()));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void findsOneShortestPath(boolean conditional) {
        forEachCase(
                Pattern.Selection.ANY_SHORTEST,
                each -> {
                    Iterator<List<Object>> actual = runShortest(each, conditional).iterator();
                    for (List<Object> input : each.rows) {
                        List<List<Object>> choices = shortest(each, input, conditional).toList();
                        if (!choices.isEmpty()) {
                            assertThat(choices).as(each.name).contains(actual.next());
                        }
                    }
                    assertThat(actual).as(each.name).isExhausted();
                });
    }

    /// The condition passes some paths of a length and not others: `(length(p) + last(list).id + number) % 3 = 0`.
    private List<List<Object>> runShortest(Case each, boolean conditional) {
        Expr last = new Expr.Property(call("last", ref(LIST)), "id");
        Expr sum = call("+", call("+", call("length", ref(PATH)), last), ref(NUMBER));
        if (conditional) {
            each.walk.hops().pathPredicates().add(call("=", call("%", sum, literal(3L)), literal(0L)));
        }
        Walk listing = new Walk(each.walk.edge(), each.walk.backwards(), true, true, each.walk.excluded(), true);
        return each.run(new Project(search(each, listing), Slots.NAMED_PATH, context), NUMBER, FROM, TO, LIST, PATH);
    }

    private Operator search(Case each, Walk walk) {
        return Traversals.of(each.source(), walk, Slots.NAMED_PATH, List.of(), each.graph.view(), true, context);
    }

    private static Stream<List<Object>> shortest(Case each, List<Object> input, boolean conditional) {
        List<List<Object>> passing =
                each.matches(input).stream().filter(match -> !conditional || meetsCondition(match)).toList();
        int least = passing.stream().mapToInt(match -> listOf(match).size()).min().orElse(0);
        return passing.stream().filter(match -> listOf(match).size() == least);
    }

    private static boolean meetsCondition(List<Object> match) {
        List<RelationshipRef> list = listOf(match);
        return !list.isEmpty() && (list.size() + list.getLast().id() + (long) match.get(NUMBER)) % 3 == 0;
    }

    private static List<RelationshipRef> listOf(List<Object> match) {
        return ((PathRef) match.getLast()).relationships();
    }

    private static void forEachCase(Pattern.Selection selection, Consumer<Case> check) {
        for (int seed = 0; seed < GRAPHS; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            // A ring with a few chords has trails that are long but few.
            boolean ring = seed % 4 == 0;
            int size = ring ? Trails.NARROW_DEPTH + random.nextInt(6) : 1 + random.nextInt(7);
            try (TestGraph graph = new TestGraph(size)) {
                for (int node = 0; ring && node < size; node++) {
                    graph.join(node, (node + 1) % size);
                }
                for (int left = 1 + random.nextInt(ring ? 3 : 7); left > 0; left--) {
                    graph.join(random.nextInt(size), random.nextInt(size), pick(TestGraph.TYPES, random));
                }
                for (int walk = 0; walk < WALKS_PER_GRAPH; walk++) {
                    check.accept(new Case("seed " + seed + ", walk " + walk, graph, selection, random));
                }
            }
        }
    }

    private static <T> T pick(List<T> choices, SplittableRandom random) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static final class Case {
        final String name;
        final TestGraph graph;
        final Walk walk;
        final List<List<Object>> rows = new ArrayList<>();
        private final SplittableRandom random;

        Case(String name, TestGraph graph, Pattern.Selection selection, SplittableRandom random) {
            this.name = name;
            this.graph = graph;
            this.random = random;
            boolean shortest = selection != Pattern.Selection.ALL;
            Expr sum = call("+", new Expr.Property(ref(HOP), "id"), ref(NUMBER));
            Expr test = call("<>", call("%", sum, literal(5L)), literal(0L));
            int min = random.nextInt(shortest ? 2 : 4);
            Pattern.Edge edge =
                    Slots.edge(
                            pick(List.of(Direction.values()), random),
                            pick(TYPE_CHOICES, random),
                            min,
                            random.nextBoolean() ? Pattern.Hops.UNBOUNDED : random.nextInt(1 + graph.nodes.size()),
                            selection,
                            random.nextInt(3) == 0 ? List.of(test) : List.of());
            walk =
                    new Walk(
                            edge,
                            random.nextBoolean(),
                            shortest || random.nextBoolean(),
                            random.nextInt(4) > 0,
                            random.nextInt(3) == 0 ? List.of(variable(OTHER), variable(OTHERS)) : List.of(),
                            true);
            List<NodeRef> starts = random.nextInt(3) == 0 ? List.of(pick(graph.nodes, random)) : graph.nodes;
            List<NodeRef> ends = random.nextInt(3) == 0 ? List.of(pick(graph.nodes, random)) : graph.nodes;
            for (long number = 0; number < 6; number++) {
                NodeRef from = orNull(pick(starts, random));
                NodeRef to = orNull(pick(ends, random));
                if (!shortest || min == 0 || from == null || !from.equals(to)) {
                    Object others = orNull(List.of(pick(graph.relationships, random)));
                    rows.add(row(number, from, to, orNull(pick(graph.relationships, random)), others));
                }
            }
        }

        ListSource source() {
            return new ListSource(rows, random);
        }

        /// Abandons one run and finishes another first, so that anything left over from them shows.
        List<List<Object>> run(Operator operator, int... slots) {
            try (operator) {
                operator.next();
                operator.rewind();
                int first = drain(operator, slots).size();
                List<List<Object>> second = drain(operator, slots);
                assertThat(second).as(name).hasSize(first);
                return second;
            }
        }

        void assertRows(List<List<Object>> actual, List<List<Object>> expected) {
            assertThat(actual.stream().map(each -> (Long) each.get(NUMBER)).toList()).as(name).isSorted();
            assertThat(counts(actual)).as(name).isEqualTo(counts(expected));
        }

        /// The number, both ends, the list and the path of each match.
        List<List<Object>> matches(List<Object> input) {
            List<List<Object>> matches = new ArrayList<>();
            Pattern.Edge edge = walk.edge();
            for (NodeRef from : candidates(input, FROM)) {
                for (PathRef trail :
                        graph.trails(
                                from, edge.direction(), edge.types(), edge.hops().max(), hop -> allows(input, hop))) {
                    NodeRef to = trail.nodes().getLast();
                    if (trail.relationships().size() >= edge.hops().min() && candidates(input, TO).contains(to)) {
                        matches.add(row(input.get(NUMBER), from, to, trail.relationships(), trail));
                    }
                }
            }
            return matches;
        }

        private List<NodeRef> candidates(List<Object> input, int slot) {
            boolean bound = walk.intoBound() || walk.backwards() == (slot == TO);
            return bound ? Stream.ofNullable((NodeRef) input.get(slot)).toList() : graph.nodes;
        }

        private boolean allows(List<Object> input, RelationshipRef hop) {
            boolean used = hop.equals(input.get(OTHER)) || List.of(hop).equals(input.get(OTHERS));
            return (walk.excluded().isEmpty() || !used)
                    && (walk.hops().localExpressions().isEmpty() || (hop.id() + (long) input.get(NUMBER)) % 5 != 0);
        }

        private <T> T orNull(T value) {
            return random.nextInt(8) == 0 ? null : value;
        }

        private static Map<List<Object>, Long> counts(List<List<Object>> rows) {
            return rows.stream().collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
        }
    }
}

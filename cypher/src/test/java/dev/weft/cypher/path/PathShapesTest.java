package dev.weft.cypher.path;

import static dev.weft.cypher.batch.ListSource.drain;
import static dev.weft.cypher.batch.ListSource.row;
import static dev.weft.cypher.bound.Pattern.Selection.ALL;
import static dev.weft.cypher.bound.Pattern.Selection.ALL_SHORTEST;
import static dev.weft.cypher.bound.Pattern.Selection.ANY_SHORTEST;
import static dev.weft.cypher.path.Slots.LIST;
import static dev.weft.cypher.path.Slots.TO;
import static dev.weft.engine.value.Direction.BOTH;
import static dev.weft.engine.value.Direction.OUTGOING;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.ListSource;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.eval.TestContext;
import dev.weft.engine.column.Column;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.Direction;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.PathRef;
import dev.weft.engine.value.RelationshipRef;
import dev.weft.engine.value.Trail;
import dev.weft.engine.work.Cancellation;

import org.junit.jupiter.api.Test;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Graphs that are too wide, too deep or too dense for brute force.
class PathShapesTest {
    private static final int UNBOUNDED = Pattern.Hops.UNBOUNDED;
    private static final List<Expr> NEVER = List.of(TestContext.literal(false));

    private final TestContext context = new TestContext();

    @Test
    void hubsOverflowABatch() {
        int spokes = 5 * Column.BATCH_ROWS + 7;
        try (TestGraph graph = new TestGraph(spokes + 4)) {
            // 0 → every spoke → 1 → 2 → 3, and the first half of the spokes twice to 1.
            for (int spoke = 0; spoke < spokes; spoke++) {
                graph.join(0, 4 + spoke);
                graph.join(4 + spoke, 1);
                if (spoke < spokes / 2) {
                    graph.join(4 + spoke, 1);
                }
            }
            graph.join(1, 2);
            graph.join(2, 3);
            int routes = spokes + spokes / 2;
            assertThat(count(expand(graph, 0, walk(OUTGOING, ALL, false)))).isEqualTo(spokes + 3L * routes);
            assertThat(Set.copyOf(drain(shortest(graph, 3, walk(BOTH, ALL_SHORTEST, true), List.of()), LIST)))
                    .hasSize(routes);
        }
    }

    @Test
    void aRimOverflowsABatch() {
        int width = 3 * Column.BATCH_ROWS;
        try (TestGraph graph = new TestGraph(2 * width + 2)) {
            for (int lane = 0; lane < width; lane++) {
                graph.join(0, 2 + lane);
                graph.join(2 + lane, 2 + width + lane);
                graph.join(2 + width + lane, 1);
            }
            // The short search in the middle meets tables that the wide one has grown, and leaves them sparse.
            List<List<Object>> rows =
                    IntStream.of(1, 0, 2 + width, 1)
                            .mapToObj(end -> row(0L, graph.nodes.get(end == 1 ? 0 : 2), graph.nodes.get(end)))
                            .toList();
            Operator input = new ListSource(rows, new SplittableRandom(1));
            assertThat(
                            count(
                                    Traversals.of(
                                            input,
                                            walk(OUTGOING, ALL_SHORTEST, true),
                                            List.of(),
                                            List.of(),
                                            graph.view(),
                                            true,
                                            context)))
                    .isEqualTo(2L * width + 1);
        }
    }

    @Test
    void followsALongChain() {
        int length = 200_000;
        try (TestGraph graph = new TestGraph(length + 1)) {
            for (int node = 0; node < length; node++) {
                graph.join(node, node + 1);
            }
            assertThat(count(expand(graph, 0, walk(BOTH, ALL, false)))).isEqualTo(length);
            List<List<Object>> whole = List.of(row(graph.relationships));
            assertThat(drain(expand(graph, length, walk(OUTGOING, ALL, true)), LIST).equals(whole)).isTrue();
            assertThat(drain(shortest(graph, length, walk(BOTH, ANY_SHORTEST, true), List.of()), LIST).equals(whole))
                    .isTrue();
        }
    }

    @Test
    void longPathsReadAsPlainListsDo() {
        int length = 100;
        try (TestGraph graph = new TestGraph(length + 1)) {
            for (int node = 0; node < length; node++) {
                graph.join(node, node + 1);
            }
            for (List<Object> found :
                    drain(
                            expand(
                                    graph,
                                    0,
                                    new Walk(walk(BOTH, ALL, false).edge(), false, false, true, List.of(), true)),
                            LIST)) {
                Trail trail = (Trail) found.getFirst();
                List<RelationshipRef> plain = graph.relationships.subList(0, trail.size());
                List<NodeRef> nodes = graph.nodes.subList(0, trail.size() + 1);
                PathRef around = PathRef.along(nodes.getLast(), List.of(trail.reversed(), plain.subList(0, 1)));
                assertThat(new ArrayList<>(trail)).isEqualTo(plain).isEqualTo(trail);
                assertThat(new PathRef(nodes.getFirst(), trail).nodes()).isEqualTo(nodes);
                assertThat(around.relationships())
                        .isEqualTo(Stream.concat(plain.reversed().stream(), Stream.of(plain.getFirst())).toList());
                assertThat(around.nodes())
                        .isEqualTo(Stream.concat(nodes.reversed().stream(), Stream.of(nodes.get(1))).toList());
            }
        }
    }

    @Test
    void combinesTheTiesOfBothSides() {
        int length = 9;
        try (TestGraph graph = new TestGraph(3 * length + 1)) {
            // A chain of diamonds, whose joints are the nodes up to `length`.
            for (int middle = 0; middle < 2 * length; middle++) {
                graph.join(middle / 2, length + 1 + middle);
                graph.join(length + 1 + middle, middle / 2 + 1);
            }
            List<List<Object>> paths = drain(shortest(graph, length, walk(BOTH, ALL_SHORTEST, true), List.of()), LIST);
            assertThat(paths).hasSize(1 << length).doesNotHaveDuplicates();
            assertThat(Set.copyOf(paths))
                    .isEqualTo(Set.copyOf(drain(expand(graph, length, walk(OUTGOING, ALL, true)), LIST)));
        }
    }

    @Test
    void givesAFirstPathWithoutLookingForTheRest() {
        try (TestGraph graph = cliqueWithALeaf(new Cancellation())) {
            Batch first = expand(graph, 1, walk(OUTGOING, ALL, true)).next();
            assertThat(first.column(TO).get(0)).isEqualTo(graph.nodes.get(1));
        }
    }

    @Test
    void anEndlessFallbackCanBeCancelled() {
        Cancellation cancellation = new Cancellation();
        try (TestGraph graph = cliqueWithALeaf(cancellation)) {
            graph.join(3, 0);
            Operator endless = shortest(graph, 1, walk(OUTGOING, ANY_SHORTEST, true), NEVER);
            CompletableFuture.delayedExecutor(50, TimeUnit.MILLISECONDS).execute(cancellation::cancel);
            assertThatThrownBy(endless::next)
                    .isInstanceOfSatisfying(
                            WeftException.class, error -> assertThat(error.code()).isEqualTo(ErrorCode.TERMINATED));
        }
    }

    @Test
    void unconnectedNodesNeedNoFallback() {
        try (TestGraph graph = cliqueWithALeaf(new Cancellation())) {
            assertThat(shortest(graph, 2, walk(BOTH, ANY_SHORTEST, true), NEVER).next()).isNull();
        }
    }

    @Test
    void refusesTheSameNodeAtBothEnds() {
        try (TestGraph graph = new TestGraph(1)) {
            graph.join(0, 0);
            assertThatThrownBy(() -> shortest(graph, 0, walk(BOTH, ANY_SHORTEST, true), List.of()).next())
                    .hasMessageContaining("WHERE v1 <> v2")
                    .isInstanceOfSatisfying(
                            WeftException.class,
                            error ->
                                    assertThat(error.code().neo4jCode())
                                            .isEqualTo("Neo.DatabaseError.Statement.ExecutionFailed"));
        }
    }

    /// Node 0 leads to the leaf 1, and into a clique with no way back. Node 2 stands alone.
    private static TestGraph cliqueWithALeaf(Cancellation cancellation) {
        TestGraph graph = new TestGraph(15, cancellation);
        graph.join(0, 1);
        graph.join(0, 3);
        for (int start = 3; start < 15; start++) {
            for (int end = 3; end < 15; end++) {
                graph.join(start, end);
            }
        }
        return graph;
    }

    /// A walk into a bound node also lists its relationships.
    private static Walk walk(Direction direction, Pattern.Selection selection, boolean intoBound) {
        Pattern.Edge edge = Slots.edge(direction, List.of(), 1, UNBOUNDED, selection, List.of());
        return new Walk(edge, false, intoBound, intoBound, List.of(), true);
    }

    private Operator expand(TestGraph graph, int end, Walk walk) {
        return Traversals.of(firstNodeAnd(graph, end), walk, List.of(), List.of(), graph.view(), true, context);
    }

    private Operator shortest(TestGraph graph, int end, Walk walk, List<Expr> predicates) {
        walk.hops().pathPredicates().addAll(predicates);
        return expand(graph, end, walk);
    }

    private static Operator firstNodeAnd(TestGraph graph, int end) {
        return new ListSource(List.of(row(0L, graph.nodes.getFirst(), graph.nodes.get(end))), new SplittableRandom(1));
    }

    private static long count(Operator operator) {
        long count = 0;
        for (Batch batch = operator.next(); batch != null; batch = operator.next()) {
            assertThat(batch.size()).isBetween(1, Column.BATCH_ROWS);
            count += batch.size();
        }
        return count;
    }
}

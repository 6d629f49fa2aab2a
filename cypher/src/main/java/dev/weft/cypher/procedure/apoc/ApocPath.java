package dev.weft.cypher.procedure.apoc;

import dev.weft.cypher.procedure.Options;
import dev.weft.cypher.procedure.Procedure;
import dev.weft.cypher.procedure.Procedure.Field;
import dev.weft.cypher.procedure.ProcedureContext;
import dev.weft.cypher.procedure.apoc.PathExpander.Uniqueness;
import dev.weft.cypher.procedure.apoc.PathExpander.Visit;
import dev.weft.engine.value.Direction;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.RelationshipRef;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/// `apoc.path.*`: searches whose types, labels and depths are values.
final class ApocPath {
    private static final List<Field> CONFIGURED = Field.list("startNode ANY, config MAP");
    private static final List<Field> PATH = Field.list("path PATH");

    private ApocPath() {}

    static List<Procedure> all() {
        return List.of(
                Procedure.streaming(
                        "apoc.path.expand",
                        Field.list(
                                "startNode ANY, relFilter STRING, labelFilter STRING, minDepth INTEGER, maxDepth INTEGER"),
                        PATH,
                        Procedure.Mode.READ,
                        "The paths from some nodes, shortest first, along types such as `KNOWS>|<LIKES` and through labels such as `+Allowed|-Denied|/Last|>End`.",
                        ApocPath::expand),
                Procedure.streaming(
                        "apoc.path.expandConfig",
                        CONFIGURED,
                        PATH,
                        Procedure.Mode.READ,
                        "Like `apoc.path.expand`, with settings.",
                        (context, given) ->
                                rows(
                                        context,
                                        given,
                                        Options.of(given.getLast()).choice("uniqueness", Uniqueness.RELATIONSHIP_PATH),
                                        Visit::path)),
                Procedure.streaming(
                        "apoc.path.spanningTree",
                        CONFIGURED,
                        PATH,
                        Procedure.Mode.READ,
                        "A shortest path to each node that the settings let a search reach.",
                        (context, given) -> rows(context, given, Uniqueness.NODE_GLOBAL, Visit::path)),
                Procedure.streaming(
                        "apoc.path.subgraphNodes",
                        CONFIGURED,
                        Field.list("node NODE"),
                        Procedure.Mode.READ,
                        "Each node that the settings let a search reach, nearest first.",
                        (context, given) -> rows(context, given, Uniqueness.NODE_GLOBAL, Visit::node)),
                new Procedure(
                        "apoc.path.subgraphAll",
                        CONFIGURED,
                        Field.list("nodes LIST<NODE>, relationships LIST<RELATIONSHIP>"),
                        Procedure.Mode.READ,
                        "Those nodes as a list, and all the relationships among them.",
                        ApocPath::subgraph));
    }

    private static Stream<List<?>> expand(ProcedureContext context, List<@Nullable Object> given) {
        Map<String, @Nullable Object> settings = new HashMap<>();
        List.of("relationshipFilter", "labelFilter", "minLevel", "maxLevel")
                .forEach(key -> settings.put(key, given.get(settings.size() + 1)));
        return rows(context, Arrays.asList(given.getFirst(), settings), Uniqueness.RELATIONSHIP_PATH, Visit::path);
    }

    private static Stream<List<?>> rows(
            ProcedureContext context,
            List<@Nullable Object> given,
            Uniqueness uniqueness,
            Function<Visit, Object> output) {
        Options options = Options.of(given.getLast());
        PathExpander search = new PathExpander(context, given.getFirst(), options, uniqueness);
        Visit first = search.next();
        if (first == null && options.truth("optional", false)) {
            return Stream.of(Collections.singletonList(null));
        }
        return search.from(first).map(visit -> List.of(output.apply(visit)));
    }

    private static List<List<?>> subgraph(ProcedureContext context, List<@Nullable Object> given) {
        PathExpander search =
                new PathExpander(context, given.getFirst(), Options.of(given.getLast()), Uniqueness.NODE_GLOBAL);
        List<NodeRef> nodes = search.from(search.next()).map(Visit::node).toList();
        Set<NodeRef> members = new HashSet<>(nodes);
        List<RelationshipRef> among = new ArrayList<>();
        Neighbours outgoing = new Neighbours(context, Direction.OUTGOING, List.of());
        for (NodeRef node : nodes) {
            outgoing.of(
                    node,
                    relationship -> {
                        if (members.contains(new NodeRef(relationship.end()))) {
                            context.holding().addValue(relationship);
                            among.add(relationship);
                        }
                    });
        }
        return List.of(List.of(nodes, among));
    }
}

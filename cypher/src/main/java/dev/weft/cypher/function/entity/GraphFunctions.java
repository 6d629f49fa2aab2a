package dev.weft.cypher.function.entity;

import dev.weft.cypher.function.Call;
import dev.weft.cypher.function.Family;
import dev.weft.cypher.function.TypedKernel;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Pair;
import dev.weft.engine.value.ArrayMap;
import dev.weft.engine.value.EntityRef;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.PathRef;
import dev.weft.engine.value.RelationshipRef;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/// The functions on nodes, relationships and paths.
public final class GraphFunctions {
    /// For plans only: false of a node or a relationship that has been deleted.
    public static final String EXISTS = "$exists";

    private static final String OF_ENTITY = "(input :: NODE | RELATIONSHIP) :: ";
    private static final String OF_RELATIONSHIP = "(input :: RELATIONSHIP) :: ";
    private static final String OF_PROPERTIES = "(input :: NODE | RELATIONSHIP | MAP) :: ";
    private static final String OF_PATH = "(input :: PATH) :: ";

    private GraphFunctions() {}

    public static void declare(Family family) {
        family.add(
                        "id",
                        OF_ENTITY + "INTEGER",
                        "The number of a node or a relationship. It may be reused after a deletion.",
                        call -> Integer.toUnsignedLong(entity(call).id()))
                .typed(onEntities(GraphFunctions::ids));
        family.add(
                "elementId",
                OF_ENTITY + "STRING",
                "The identifier of a node or a relationship.",
                call -> entity(call).elementId());
        family.add(
                        "labels",
                        "(input :: NODE) :: LIST<STRING>",
                        "The labels of a node.",
                        call -> call.graph().labels(call.as(0, NodeRef.class, "a NODE")))
                .readingGraph()
                .typedPerThread(call -> onNodes(call.graph()::readLabels));
        DynamicLabels.declare(family);
        family.add(
                        EXISTS,
                        OF_ENTITY + "BOOLEAN",
                        "Whether a node or a relationship is still there.",
                        call -> call.graph().exists(entity(call)))
                .readingGraph();
        family.add(
                        "type",
                        OF_RELATIONSHIP + "STRING",
                        "The type of a relationship.",
                        call -> call.graph().type(relationship(call)))
                .typedPerThread(call -> onRelationships(call.graph()::readTypes));
        family.add(
                        "startNode",
                        OF_RELATIONSHIP + "NODE",
                        "The node that a relationship leaves.",
                        call -> new NodeRef(relationship(call).start()))
                .typed(onRelationships((in, out) -> ends(in, true, out)));
        family.add(
                        "endNode",
                        OF_RELATIONSHIP + "NODE",
                        "The node that a relationship points to.",
                        call -> new NodeRef(relationship(call).end()))
                .typed(onRelationships((in, out) -> ends(in, false, out)));
        family.add(
                        "keys",
                        OF_PROPERTIES + "LIST<STRING>",
                        "The keys of a map, or the property keys of a node or a relationship.",
                        GraphFunctions::keys)
                .readingGraph()
                .typedPerThread(call -> onEntities(call.graph()::readKeys).orElse(GraphFunctions::keysOfRows));
        family.add(
                        "properties",
                        OF_PROPERTIES + "MAP",
                        "The properties of a node or a relationship, as a map.",
                        call -> call.entries(0))
                .readingGraph()
                .typedPerThread(call -> onEntities(call.graph()::readProperties));
        family.add("nodes", OF_PATH + "LIST<NODE>", "The nodes of a path, in order.", call -> path(call).nodes());
        family.add(
                "relationships",
                OF_PATH + "LIST<RELATIONSHIP>",
                "The relationships of a path, in order.",
                call -> path(call).relationships());
        family.add(
                "length",
                OF_PATH + "INTEGER",
                "The number of relationships in a path.",
                call -> (long) path(call).relationships().size());
    }

    private static EntityRef entity(Call call) {
        return call.as(0, EntityRef.class, "a NODE or a RELATIONSHIP");
    }

    private static RelationshipRef relationship(Call call) {
        return call.as(0, RelationshipRef.class, "a RELATIONSHIP");
    }

    private static PathRef path(Call call) {
        return call.as(0, PathRef.class, "a PATH");
    }

    private static List<String> keys(Call call) {
        Map<?, ?> map = call.entries(0);
        return map instanceof ArrayMap shared ? shared.keys() : map.keySet().stream().map(String.class::cast).toList();
    }

    /// The rows of a file all have the same keys.
    private static boolean keysOfRows(Column[] arguments, int rows, Column out) {
        Collection<String> keys = arguments[0].elementNames();
        if (keys == null) {
            return false;
        }
        out.clear();
        keys.forEach(out.ownElements()::append);
        for (int row = 0; row < rows; row++) {
            out.appendList(0, keys.size());
        }
        out.setNullsOf(arguments[0]);
        return true;
    }

    private static TypedKernel onNodes(BiConsumer<Column, Column> reader) {
        return on(ColumnKind.NODE, reader);
    }

    private static TypedKernel onRelationships(BiConsumer<Column, Column> reader) {
        return on(ColumnKind.RELATIONSHIP, reader);
    }

    private static TypedKernel onEntities(BiConsumer<Column, Column> reader) {
        return onNodes(reader).orElse(onRelationships(reader));
    }

    /// `reader` takes a whole column of one kind.
    private static TypedKernel on(ColumnKind kind, BiConsumer<Column, Column> reader) {
        return (arguments, rows, out) -> {
            boolean fits = arguments[0].kind() == kind && arguments[0].size() == rows;
            if (fits) {
                reader.accept(arguments[0], out);
            }
            return fits;
        };
    }

    private static void ids(Column entities, Column out) {
        long[] words = entities.words();
        long[] ids = out.start(ColumnKind.INTEGER, entities.size());
        for (int row = 0; row < entities.size(); row++) {
            ids[row] = Integer.toUnsignedLong(Pair.low(words[row]));
        }
        out.setNullsOf(entities);
    }

    private static void ends(Column relationships, boolean start, Column out) {
        long[] ends = relationships.extraWords();
        long[] nodes = out.start(ColumnKind.NODE, relationships.size());
        for (int row = 0; row < relationships.size(); row++) {
            nodes[row] = start ? Pair.high(ends[row]) : Pair.low(ends[row]);
        }
        out.setNullsOf(relationships);
    }
}

package dev.weft.cypher.function.entity;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.function.Call;
import dev.weft.cypher.function.Family;
import dev.weft.cypher.function.ScalarFunction;
import dev.weft.engine.column.CellEquality;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.graph.GraphReader;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.RelationshipRef;
import dev.weft.engine.value.ValueText;

import org.jspecify.annotations.Nullable;

import java.util.Collections;
import java.util.List;

/// What `:$(names)` and `:$any(names)` are bound to.
public final class DynamicLabels {
    /// Makes a list of the names.
    public static final String NAMES = "$";

    /// Given a node or a relationship, the names, and whether any one is enough.
    public static final String HAS_LABELS = "$labels";

    /// The same for a relationship alone. Its type never changes, so this does not count as reading the graph.
    public static final String HAS_TYPE = "$type";

    private static final String OF_NAMES = "names :: STRING | LIST<STRING>";

    private DynamicLabels() {}

    static void declare(Family family) {
        family.add(
                        NAMES,
                        "(" + OF_NAMES + ") :: LIST<STRING>",
                        "The names that a dynamic label or type stands for.",
                        call -> names(call.nullable(0)))
                .seeingNulls();
        declareTest(family, HAS_LABELS).readingGraph();
        declareTest(family, HAS_TYPE);
    }

    private static ScalarFunction declareTest(Family family, String name) {
        return family.add(
                        name,
                        "(input :: NODE | RELATIONSHIP, " + OF_NAMES + ", any :: BOOLEAN) :: BOOLEAN",
                        "Whether a node or a relationship has dynamic labels or types.",
                        DynamicLabels::has)
                .seeingNulls()
                .typedPerThread(
                        call ->
                                (arguments, rows, out) ->
                                        tryOneName(arguments[0], arguments[1], rows, call.graph(), out));
    }

    private static @Nullable Boolean has(Call call) {
        List<?> names = names(call.nullable(1));
        if (call.nullable(0) == null) {
            return null;
        }
        List<String> own =
                call.value(0) instanceof NodeRef node
                        ? call.graph().labels(node)
                        : List.of(call.graph().type(call.as(0, RelationshipRef.class, "a NODE or a RELATIONSHIP")));
        return Boolean.TRUE.equals(call.value(2)) ? !Collections.disjoint(own, names) : own.containsAll(names);
    }

    /// A batch that has one name throughout is tested as if that had been written.
    private static boolean tryOneName(Column entities, Column names, int rows, GraphReader graph, Column out) {
        boolean fits =
                entities.kind().isEntity()
                        && entities.size() == rows
                        && rows > 0
                        && names.kind() == ColumnKind.TEXT
                        && !names.hasNulls();
        for (int row = 1; fits && row < rows; row++) {
            fits = names.words()[row] == names.words()[0] || CellEquality.equal(names, row, names, 0);
        }
        if (fits) {
            graph.hasLabel(entities, (String) requireNonNull(names.get(0)), out);
        }
        return fits;
    }

    private static List<?> names(@Nullable Object value) {
        List<?> names = value instanceof List<?> several ? several : Collections.singletonList(value);
        for (Object name : names) {
            if (!(name instanceof String)) {
                throw new WeftException(
                        ErrorCode.TYPE,
                        "Expected a string for the dynamic label or type, but got %s."
                                .formatted(ValueText.describe(name)));
            }
        }
        return names;
    }
}

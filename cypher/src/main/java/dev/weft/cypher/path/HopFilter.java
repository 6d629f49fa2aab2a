package dev.weft.cypher.path;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Pair;
import dev.weft.engine.graph.GraphView;
import dev.weft.engine.value.RelationshipRef;

import org.agrona.collections.IntHashSet;
import org.jspecify.annotations.Nullable;

import java.util.List;

/// What the [Stride]s of one search share: the input row, and the relationships that other edges have taken in it.
final class HopFilter {
    final GraphView graph;
    final EvalContext context;

    /// Whether what a search has learnt of the graph for one row holds for the next.
    final boolean graphIsFixed;

    private final List<Variable> others;
    private final @Nullable IntHashSet excluded;
    private final Batch inputRow;
    private final int[] rowNumber = new int[1];

    HopFilter(List<Variable> others, GraphView graph, boolean graphIsFixed, EvalContext context) {
        this.graphIsFixed = graphIsFixed;
        this.graph = graph;
        this.context = context;
        this.others = others;
        excluded = others.isEmpty() ? null : new IntHashSet();
        inputRow = new Batch(context.slots());
    }

    void open(Batch rows, int row) {
        rowNumber[0] = row;
        inputRow.select(rows, rowNumber, 1);
        if (excluded != null) {
            excluded.clear();
            for (int i = 0; i < others.size(); i++) {
                addIds(rows.column(others.get(i).slot()), row, excluded);
            }
        }
    }

    /// The input row, `count` times, in `batch`.
    Batch repeatRow(Batch batch, int count) {
        return batch.repeat(inputRow, count);
    }

    /// Drops from the first `count` of `rows` those whose relationship is taken, and returns how many are left.
    int dropExcluded(int[] relationships, int[] rows, int count) {
        if (excluded == null) {
            return count;
        }
        int kept = 0;
        for (int i = 0; i < count; i++) {
            if (!excluded.contains(relationships[rows[i]])) {
                rows[kept++] = rows[i];
            }
        }
        return kept;
    }

    private static void addIds(Column column, int row, IntHashSet ids) {
        if (column.kind() == ColumnKind.RELATIONSHIP && !column.isNull(row)) {
            ids.add(Pair.low(column.words()[row]));
        } else if (column.get(row) instanceof List<?> list) {
            for (Object relationship : list) {
                ids.add(((RelationshipRef) relationship).id());
            }
        }
    }
}

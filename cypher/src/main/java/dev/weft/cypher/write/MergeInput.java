package dev.weft.cypher.write;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.batch.RowRange;
import dev.weft.cypher.batch.Stage;
import dev.weft.cypher.bound.Change;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.NewElement;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.cypher.eval.ExpressionCompiler;
import dev.weft.cypher.load.RowReports;
import dev.weft.cypher.plan.Op;
import dev.weft.cypher.procedure.MergeKeys;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.error.WeftException;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/// The first half of MERGE: checks the rows, and lets them into the search in *rounds* that can't affect each other.
final class MergeInput extends Stage {
    private record Key(String name, boolean ofNode, int slot) {}

    private record SuspectMap(Evaluator maps, boolean replace) {}

    private final boolean rowByRow;
    private final List<Key> keys = new ArrayList<>();
    private final List<SuspectMap> suspects = new ArrayList<>();
    private final Runnable newRound;
    private final RowRange window;
    private final RowReports reports;

    /// The rows that may give their node other keys than it is sought by, and so have a round each.
    private final BitSet loners = new BitSet(0);

    private @Nullable Batch rows;
    private int position;

    MergeInput(Operator input, Op.Merge op, Runnable newRound, EvalContext context) {
        super(input);
        this.rowByRow = op.identity() == null;
        this.newRound = newRound;
        this.reports = context.reports();
        this.window = new RowRange(context.slots());
        for (NewElement element : op.elements()) {
            Expr.MapOf properties = (Expr.MapOf) element.properties();
            for (int i = 0; i < properties.keys().size(); i++) {
                if (properties.values().get(i) instanceof Expr.Ref(Variable value)) {
                    keys.add(new Key(properties.keys().get(i), element instanceof NewElement.NewNode, value.slot()));
                }
            }
        }
        for (Change.SetProperties set : op.suspectMaps()) {
            suspects.add(new SuspectMap(new ExpressionCompiler(context).compile(set.map()), set.replace()));
        }
    }

    @Override
    public @Nullable Batch next() {
        if (rows == null || position == rows.size()) {
            rows = input.next();
            position = 0;
            if (rows == null) {
                return null;
            }
            for (int i = 0; i < keys.size(); i++) {
                requireComparable(keys.get(i), rows);
            }
            loners.clear();
            for (int i = 0; i < suspects.size(); i++) {
                findLoners(suspects.get(i), rows);
            }
        }
        newRound.run();
        int from = position;
        int loner = rowByRow ? from : loners.nextSetBit(from);
        position = loner < 0 ? rows.size() : Math.max(loner, from + 1);
        return window.of(rows, from, position);
    }

    @Override
    protected void reset() {
        rows = null;
    }

    private void findLoners(SuspectMap suspect, Batch batch) {
        Column maps = suspect.maps.evaluate(batch);
        for (Key key : keys) {
            Column sought = batch.column(key.slot());
            for (int row = 0; row < batch.size(); row++) {
                boolean keeps =
                        maps.get(row) instanceof Map<?, ?> map
                                && (map.containsKey(key.name())
                                        ? Objects.equals(map.get(key.name()), sought.get(row))
                                        : !suspect.replace);
                if (!keeps) {
                    loners.set(row);
                }
            }
        }
    }

    private void requireComparable(Key key, Batch batch) {
        Column values = batch.column(key.slot());
        boolean mayBeNan = values.kind() == ColumnKind.FLOAT || values.kind() == ColumnKind.OBJECT;
        for (int row = 0; (mayBeNan || values.hasNulls()) && row < values.size(); row++) {
            try {
                if (mayBeNan || values.isNull(row)) {
                    MergeKeys.requireComparable(key.name(), values.get(row), key.ofNode());
                }
            } catch (WeftException failure) {
                throw reports.blame(failure, batch, row);
            }
        }
    }
}

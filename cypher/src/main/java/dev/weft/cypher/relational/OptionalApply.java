package dev.weft.cypher.relational;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;

import org.jspecify.annotations.Nullable;

/// OPTIONAL MATCH, a batch at a time: each row carries its number through the inner chain, and those whose numbers do
/// not come out are joined to nulls.
///
/// The inner chain must treat each row by itself and keep their order, so it cannot sort, group or limit.
public final class OptionalApply extends Correlated {
    private final int numberSlot;
    private final Column numbers = new Column();
    private final Batch numbered;
    private boolean running;
    private @Nullable Batch innerRows;
    private int innerRow;

    /// The first outer row that has not been joined to anything yet.
    private int unjoined;

    /// @param returned the live slots that the inner chain binds
    /// @param numberSlot a slot that no variable uses
    public OptionalApply(
            Operator input, Argument argument, Operator inner, int[] returned, int numberSlot, EvalContext context) {
        super(input, argument, inner, returned, context);
        this.numberSlot = numberSlot;
        numbered = new Batch(context.slots());
    }

    @Override
    void open(Batch rows) {
        long[] words = numbers.start(ColumnKind.INTEGER, rows.size());
        for (int row = 0; row < rows.size(); row++) {
            words[row] = row;
        }
        numbered.extend(rows).put(numberSlot, numbers);
        argument.feed(numbered);
        running = true;
        innerRows = null;
        unjoined = 0;
    }

    @Override
    boolean advance(Batch rows) {
        if (innerRows != null) {
            joinNextRun(innerRows);
        } else if (running) {
            innerRows = inner.next();
            innerRow = 0;
            running = innerRows != null;
        } else if (unjoined < rows.size()) {
            joinNulls(unjoined++);
        } else {
            return false;
        }
        return true;
    }

    /// Joins matches for as long as no outer row between them is left without any.
    private void joinNextRun(Batch matches) {
        long[] owners = matches.column(numberSlot).words();
        int owner = (int) owners[innerRow];
        if (owner < unjoined - 1) {
            throw new IllegalStateException("the inner chain of an optional match has reordered its rows");
        }
        if (unjoined < owner) {
            joinNulls(unjoined++);
            return;
        }
        int limit = Math.min(matches.size(), innerRow + room());
        int end = innerRow + 1;
        while (end < limit && owners[end] >= owners[end - 1] && owners[end] <= owners[end - 1] + 1) {
            end++;
        }
        join(owners, matches, innerRow, end);
        unjoined = (int) owners[end - 1] + 1;
        innerRow = end;
        innerRows = end < matches.size() ? matches : null;
    }
}

package dev.weft.cypher.read;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.batch.Stage;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.Scan;

import org.jspecify.annotations.Nullable;

import java.util.function.Function;

/// Pairs each input row with everything that a scan gives for it.
public final class ScanPerRow extends Stage {
    private final int slot;
    private final Function<Batch, Scan> scans;
    private final Column found = new Column();
    private final Batch oneRow;
    private final Batch out;
    private final int[] row = new int[1];
    private @Nullable Batch rows;
    private Scan.@Nullable Cursor cursor;

    public ScanPerRow(Operator input, Variable found, Function<Batch, Scan> scans, EvalContext context) {
        super(input);
        this.slot = found.slot();
        this.scans = scans;
        this.oneRow = new Batch(context.slots());
        this.out = new Batch(context.slots());
    }

    @Override
    public @Nullable Batch next() {
        while (cursor == null || !cursor.next(found)) {
            if ((cursor == null || cursor.claim() == Scan.END) && !startNextRow()) {
                return null;
            }
        }
        out.repeat(oneRow, found.size()).put(slot, found);
        return out;
    }

    @Override
    protected void reset() {
        rows = null;
        cursor = null;
    }

    private boolean startNextRow() {
        cursor = null;
        if (rows == null || ++row[0] == rows.size()) {
            rows = input.next();
            row[0] = 0;
        }
        if (rows == null) {
            return false;
        }
        oneRow.select(rows, row, 1);
        cursor = scans.apply(oneRow).newCursor();
        return true;
    }
}

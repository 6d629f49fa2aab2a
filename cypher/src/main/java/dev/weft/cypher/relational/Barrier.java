package dev.weft.cypher.relational;

import dev.weft.cypher.batch.AllMorsels;
import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.batch.SpooledRows;
import dev.weft.cypher.batch.Stage;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.engine.spool.ColumnSpool;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

import java.util.function.Supplier;

/// Lets no row through until its input has run out, and then yields them all in order.
public final class Barrier extends Stage {
    private final SpooledRows held;
    private final Runnable whenDrained;
    private final Cancellation cancellation;
    private SpooledRows.@Nullable Pass pass;
    private @Nullable Operator replay;

    /// `whenDrained` runs between the last row in and the first row out, even if there are no rows.
    public Barrier(
            Operator input, int[] live, Supplier<ColumnSpool> spools, Runnable whenDrained, EvalContext context) {
        super(input);
        this.held = new SpooledRows(live, context.slots(), spools, context.memory());
        this.whenDrained = whenDrained;
        this.cancellation = context.cancellation();
    }

    /// Takes in all the rows, unless it has already. They are then read from the result, or else by [#next].
    public SpooledRows.Pass drain() {
        if (pass == null) {
            for (Batch rows = input.next(); rows != null; rows = input.next()) {
                cancellation.check();
                held.add(rows);
            }
            pass = held.drain();
            whenDrained.run();
        }
        return pass;
    }

    @Override
    public @Nullable Batch next() {
        if (replay == null) {
            replay = new AllMorsels(drain().newSource());
        }
        Batch rows = replay.next();
        if (rows == null) {
            reset();
        } else {
            cancellation.check();
        }
        return rows;
    }

    @Override
    protected void reset() {
        held.close();
        pass = null;
        replay = null;
    }
}

package dev.weft.cypher.read;

import dev.weft.cypher.aggregate.DistinctRows;
import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.eval.Elements;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.cypher.eval.ExpressionCompiler;
import dev.weft.cypher.function.list.IntegerRange;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.Scan;

import java.util.function.Function;

/// Opens, for one row, a pass over the values that IN would look through, without repeats. It belongs to one thread.
public final class Alternatives implements Function<Batch, Scan>, Scan.Serial {
    private final Elements elements;
    private final int slot;
    private final DistinctRows seen;
    private final Column[] unread = new Column[1];
    private boolean isRange;
    private boolean claimed;
    private long morsel;

    public Alternatives(Expr list, Variable element, EvalContext context) {
        elements = new Elements(new ExpressionCompiler(context).compile(list), element, context);
        slot = element.slot();
        seen = DistinctRows.alone(1, context);
    }

    /// A single value counts as a list of itself.
    @Override
    public Scan apply(Batch row) {
        Column list = elements.open(row);
        isRange = list.elements() == null && list.get(0) instanceof IntegerRange;
        claimed = false;
        morsel = 0;
        seen.clear();
        return this;
    }

    @Override
    public long claim() {
        Batch rows = elements.next();
        if (rows == null) {
            return END;
        }
        unread[0] = rows.column(slot);
        claimed = true;
        return morsel++;
    }

    @Override
    public boolean next(Column out) {
        if (!claimed) {
            return false;
        }
        claimed = false;
        if (isRange) { // It has no repeats, and may be too long to remember.
            out.copy(unread[0]);
        } else {
            int count = seen.add(unread, unread[0].size());
            out.gather(unread[0], seen.rows(), count);
        }
        return out.size() > 0;
    }
}

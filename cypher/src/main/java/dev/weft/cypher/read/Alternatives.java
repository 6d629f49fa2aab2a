package dev.weft.cypher.read;

import dev.weft.cypher.aggregate.DistinctRows;
import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.cypher.eval.ExpressionCompiler;
import dev.weft.cypher.function.IntegerRange;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Scan;
import dev.weft.engine.value.Lists;
import dev.weft.engine.work.Cancellation;

import java.util.List;
import java.util.function.Function;

/// Opens, for one row, a pass over the values that IN would look through, without repeats. It belongs to one thread.
public final class Alternatives implements Function<Batch, Scan>, Scan, Scan.Cursor {
    private final Evaluator source;
    private final DistinctRows seen;
    private final Cancellation cancellation;
    private final Column[] elements = {new Column()};
    private List<?> list = List.of();
    private long position;
    private int unread;

    public Alternatives(Expr list, EvalContext context) {
        source = new ExpressionCompiler(context).compile(list);
        seen = DistinctRows.alone(1, context);
        cancellation = context.cancellation();
    }

    /// A single value counts as a list of itself.
    @Override
    public Scan apply(Batch row) {
        Object value = source.evaluate(row).get(0);
        list = value == null ? List.of() : Lists.isList(value) ? Lists.elements(value) : List.of(value);
        position = 0;
        unread = 0;
        seen.clear();
        return this;
    }

    @Override
    public boolean worthSplitting() {
        return false;
    }

    @Override
    public Cursor newCursor() {
        return this;
    }

    @Override
    public long claim() {
        elements[0].clear();
        cancellation.check();
        long morsel = position / Column.BATCH_ROWS;
        long end =
                Math.min(
                        position + Column.BATCH_ROWS,
                        list instanceof IntegerRange range ? range.longSize() : list.size());
        for (; position < end; position++) {
            if (list instanceof IntegerRange range) {
                elements[0].appendWord(ColumnKind.INTEGER, range.longAt(position));
            } else {
                elements[0].append(list.get((int) position));
            }
        }
        unread = elements[0].size();
        return unread == 0 ? END : morsel;
    }

    @Override
    public boolean next(Column out) {
        if (unread > 0 && list instanceof IntegerRange) { // It has no repeats, and may be too long to remember.
            out.copy(elements[0]);
            unread = 0;
            return true;
        }
        int count = unread == 0 ? 0 : seen.add(elements, unread);
        unread = 0;
        out.gather(elements[0], seen.rows(), count);
        return count > 0;
    }
}

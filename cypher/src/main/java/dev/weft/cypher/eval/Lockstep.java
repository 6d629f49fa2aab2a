package dev.weft.cypher.eval;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.bound.Variable;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.Slice;
import dev.weft.engine.work.Cancellation;

import java.util.ArrayList;
import java.util.List;

/// Walks the lists of all rows together: their first elements are one batch, their second elements the next.
///
/// Unlike [Elements], it lets each element depend on the one before it, or not be evaluated at all.
final class Lockstep {
    private final Evaluator list;
    private final int slot;
    private final Cancellation cancellation;
    private final Selection walking;
    private final Column elements = new Column();
    private final List<List<?>> lists = new ArrayList<>();

    /// The lists, which are boxed into `lists` only if they have no [Column#elements].
    private Column values = elements;

    private long index;

    Lockstep(Evaluator list, Variable element, EvalContext context) {
        this.list = list;
        slot = element.slot();
        cancellation = context.cancellation();
        walking = new Selection(context);
    }

    /// Starts on the lists of `rows`, and returns them.
    Column open(Batch rows) {
        values = list.evaluate(rows);
        lists.clear();
        for (int row = 0; values.elements() == null && row < rows.size(); row++) {
            lists.add(Elements.of(values.get(row)));
        }
        walking.selectAll(rows.size());
        index = 0;
        return values;
    }

    /// The rows still walking: all at first. Before each step, the caller narrows it to rows that have a next element.
    Selection walking() {
        return walking;
    }

    boolean hasNext(int row) {
        return index
                < (values.elements() == null ? Elements.length(lists.get(row)) : Slice.length(values.words()[row]));
    }

    /// The walking rows of `rows`, each with its next element.
    Batch step(Batch rows) {
        cancellation.check();
        elements.clear();
        Column unboxed = values.elements();
        for (int position = 0; position < walking.size(); position++) {
            int row = walking.row(position);
            if (unboxed == null) {
                Elements.copy(lists.get(row), index, elements);
            } else {
                elements.appendRow(unboxed, Slice.start(values.words()[row]) + (int) index);
            }
        }
        index++;
        Batch batch = walking.of(rows);
        batch.put(slot, elements);
        return batch;
    }
}

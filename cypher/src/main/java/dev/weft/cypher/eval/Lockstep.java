package dev.weft.cypher.eval;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.batch.RowNumbers;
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
    /// Under a timeout a check reads the clock, which takes as long as a small step.
    private static final int STEPS_PER_CHECK = 16;

    private final Evaluator list;
    private final int slot;
    private final Cancellation cancellation;
    private final Selection walking;
    private final Column elements = new Column();
    private final List<List<?>> lists = new ArrayList<>();

    /// The lists, which are boxed into `lists` only if they have no [Column#elements].
    private Column values = elements;

    private long index;
    private long[] lengths = {};
    private int[] chosen = RowNumbers.none();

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
        lengths = lengths.length < rows.size() ? new long[rows.size()] : lengths;
        for (int row = 0; row < rows.size(); row++) {
            if (values.elements() == null) {
                lists.add(Elements.of(values.get(row)));
                lengths[row] = Elements.length(lists.getLast());
            } else {
                lengths[row] = Slice.length(values.words()[row]);
            }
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
        return index < lengths[row];
    }

    /// The walking rows of `rows`, each with its next element.
    Batch step(Batch rows) {
        if (index % STEPS_PER_CHECK == 0) {
            cancellation.check();
        }
        Column unboxed = values.elements();
        if (unboxed == null) {
            elements.clear();
            for (int position = 0; position < walking.size(); position++) {
                Elements.copy(lists.get(walking.row(position)), index, elements);
            }
        } else {
            chosen = RowNumbers.reserve(chosen, walking.size());
            for (int position = 0; position < walking.size(); position++) {
                chosen[position] = Slice.start(values.words()[walking.row(position)]) + (int) index;
            }
            elements.gather(unboxed, chosen, walking.size());
        }
        index++;
        Batch batch = walking.of(rows);
        batch.put(slot, elements);
        return batch;
    }
}

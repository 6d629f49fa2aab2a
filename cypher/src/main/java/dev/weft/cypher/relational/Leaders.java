package dev.weft.cypher.relational;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Cutoff;
import dev.weft.cypher.batch.RowBuffer;
import dev.weft.cypher.batch.RowNumbers;
import dev.weft.cypher.batch.RowSorter;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.engine.column.Column;
import dev.weft.engine.work.Workers;

import org.jspecify.annotations.Nullable;

import java.util.BitSet;
import java.util.List;

/// Holds the rows that may be among the first so many of an ORDER BY.
///
/// Whenever it has twice the rows wanted it sorts them and drops the worse half. From then on it admits only rows that
/// beat the last one kept, and for most rows one comparison of words tells that they don't.
final class Leaders {
    private static final int NO_BOUND = -1;

    private final List<Step.SortKey> keys;
    private final @Nullable Window window;
    private final RowSorter sorter;
    private final Column[] heldKeys;
    private final Column[] arrivingKeys;
    private final Batch all;
    private RowBuffer held;
    private RowBuffer spare;

    /// The held row that a new one must beat.
    private int bound = NO_BOUND;

    private int[] admitted = RowNumbers.none();
    private long[] words = {};

    /// It holds the keys and the `live` slots. With no `window`, every row is wanted.
    Leaders(
            List<Step.SortKey> keys,
            int[] live,
            @Nullable Window window,
            @Nullable Workers workers,
            EvalContext context) {
        this.keys = keys;
        this.window = window;
        boolean[] descending = new boolean[keys.size()];
        BitSet kept = new BitSet();
        for (int key = 0; key < descending.length; key++) {
            descending[key] = keys.get(key).descending();
            kept.set(keys.get(key).variable().slot());
        }
        BitSet hidden = (BitSet) kept.clone();
        for (int slot : live) {
            kept.set(slot);
            hidden.clear(slot);
        }
        int[] slots = kept.stream().toArray();
        held = new RowBuffer(slots, hidden::get, context.memory());
        spare = new RowBuffer(slots, hidden::get, context.memory());
        sorter = new RowSorter(descending, workers, context.cancellation(), context.memory());
        heldKeys = new Column[keys.size()];
        arrivingKeys = new Column[keys.size()];
        all = new Batch(context.slots());
    }

    long wanted() {
        return window == null ? Long.MAX_VALUE : window.end();
    }

    /// Holds the rows that may be wanted, and returns how many they are.
    int admit(Batch rows) {
        tighten();
        int count = rows.size();
        admitted = RowNumbers.consecutive(admitted, 0, count);
        if (bound != NO_BOUND || count / 2 > wanted()) {
            count = wanted() == 0 ? 0 : contenders(rows);
        }
        if (count == rows.size()) {
            held.append(rows, 0, count);
        } else if (count > 0) {
            held.append(rows, admitted, count);
        }
        return count;
    }

    /// Sets the first key that a row must reach to be admitted, once there is one.
    void report(Cutoff cutoff) {
        tighten();
        if (bound != NO_BOUND) {
            cutoff.set(heldKeys[0], bound, heldKeys.length > 1);
        }
    }

    /// The rows that were last admitted, ascending.
    int[] admitted() {
        return admitted;
    }

    /// All the rows held, as one long batch.
    Batch rows() {
        return all;
    }

    /// The order of [#rows], with those that tie as they came.
    int[] sort() {
        exposeHeld();
        return sorter.sort(heldKeys);
    }

    void clear() {
        held.clear();
        bound = NO_BOUND;
    }

    private void tighten() {
        long wanted = wanted();
        if (wanted > 0 && held.size() / (bound == NO_BOUND && wanted < Column.BATCH_ROWS ? 1 : 2) >= wanted) {
            int[] order = sort();
            RowBuffer best = spare;
            best.append(all, order, (int) wanted);
            spare = held;
            spare.clear();
            held = best;
            bound = (int) wanted - 1;
        }
        if (bound != NO_BOUND) {
            exposeHeld();
        }
    }

    private int contenders(Batch rows) {
        arrivingKeys[0] = rows.column(keys.getFirst().variable().slot());
        int size = rows.size();
        if (words.length < size) {
            words = new long[admitted.length];
        }
        boolean comparable = bound != NO_BOUND && heldKeys[0].kind() == arrivingKeys[0].kind();
        long boundWord = comparable ? boundWord() : Long.MAX_VALUE;
        sorter.fillLeadingWords(arrivingKeys[0], admitted, size, words);

        // Any rows as many as are wanted give a limit too. Those at the ends give a tight one if the input is in order.
        long limit = boundWord;
        if (size / 2 > wanted()) {
            int wanted = (int) wanted();
            limit = Math.min(limit, Math.min(highest(0, wanted), highest(size - wanted, size)));
        }
        if (allExceed(limit, size)) {
            return 0;
        }
        findKeys(rows, arrivingKeys);
        int count = 0;
        for (int row = 0; row < size; row++) {
            if (words[row] <= limit) {
                boolean decided = bound == NO_BOUND || (comparable && words[row] < boundWord);
                admitted[count] = row;
                count += decided || sorter.precedes(arrivingKeys, row, heldKeys, bound) ? 1 : 0;
            }
        }
        return count;
    }

    private long boundWord() {
        admitted[0] = bound;
        sorter.fillLeadingWords(heldKeys[0], admitted, 1, words);
        admitted[0] = 0;
        return words[0];
    }

    /// Halving keeps the difference from overflowing, in a loop that is vectorised. It errs towards false.
    private boolean allExceed(long limit, int size) {
        long signs = -1;
        for (int row = 0; row < size; row++) {
            signs &= (limit >> 1) - (words[row] >> 1);
        }
        return signs < 0;
    }

    private long highest(int from, int to) {
        long highest = Long.MIN_VALUE;
        for (int row = from; row < to; row++) {
            highest = Math.max(highest, words[row]);
        }
        return highest;
    }

    private void exposeHeld() {
        findKeys(held.putInto(all.reset(held.size())), heldKeys);
    }

    private void findKeys(Batch rows, Column[] columns) {
        for (int key = 0; key < columns.length; key++) {
            columns[key] = rows.column(keys.get(key).variable().slot());
        }
    }
}

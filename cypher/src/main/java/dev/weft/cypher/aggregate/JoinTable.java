package dev.weft.cypher.aggregate;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.batch.RowBuffer;
import dev.weft.cypher.batch.RowNumbers;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.engine.column.Column;
import dev.weft.engine.heap.Holding;

/// The rows of one side of a join, by their keys. Once it is built, any number of threads may look keys up.
public final class JoinTable {
    private final RowBuffer rows;
    private final GroupTable groups;

    /// The numbers of the rows, group after group, and where each group starts among them.
    private final int[] members;

    private final int[] starts;

    /// Drains `source`, and keeps the `live` slots of its rows. Keys match if they are equivalent.
    public JoinTable(Operator source, int[] keySlots, int[] live, EvalContext context) {
        rows = new RowBuffer(live, context.memory());
        groups = new GroupTable(keySlots.length, true, context);
        Holding holding = new Holding(context.memory());
        Column[] keys = new Column[keySlots.length];
        int[] groupOfRow = RowNumbers.none();
        for (Batch batch = source.next(); batch != null; batch = source.next()) {
            context.cancellation().check();
            for (int key = 0; key < keys.length; key++) {
                keys[key] = batch.column(keySlots[key]);
            }
            holding.grow(4L * Integer.BYTES * batch.size());
            groupOfRow = RowNumbers.reserve(groupOfRow, rows.size() + batch.size());
            System.arraycopy(groups.assign(keys, batch.size()), 0, groupOfRow, rows.size(), batch.size());
            rows.append(batch, 0, batch.size());
        }
        groups.freeze();
        starts = new int[groups.size() + 1];
        members = new int[rows.size()];
        for (int row = 0; row < members.length; row++) {
            starts[groupOfRow[row]]++;
        }
        for (int group = 1; group < starts.length; group++) {
            starts[group] += starts[group - 1];
        }
        for (int row = members.length - 1; row >= 0; row--) {
            members[--starts[groupOfRow[row]]] = row;
        }
    }

    public RowBuffer rows() {
        return rows;
    }

    /// One thread's way to find the rows that match a batch.
    public final class Probe {
        private long[] hashes = {};
        private int[] found = RowNumbers.none();
        private int size;
        private int row;

        /// How many of the current row's matches have been given.
        private int given;

        public void open(Column[] keys, int count) {
            found = RowNumbers.reserve(found, count);
            hashes = hashes.length < count ? new long[found.length] : hashes;
            groups.findAll(keys, count, hashes, found);
            size = count;
            row = 0;
            given = 0;
        }

        /// Fills in as many pairs as fit, of a row of the batch and one of the table, and returns how many.
        public int next(int[] batchRows, int[] tableRows) {
            int count = 0;
            while (row < size && count < tableRows.length) {
                int group = found[row];
                int at = group < 0 ? 0 : starts[group] + given;
                int end = group < 0 ? 0 : starts[group + 1];
                for (; at < end && count < tableRows.length; at++) {
                    batchRows[count] = row;
                    tableRows[count++] = members[at];
                }
                given = at == end ? 0 : at - starts[group];
                row += at == end ? 1 : 0;
            }
            return count;
        }
    }
}

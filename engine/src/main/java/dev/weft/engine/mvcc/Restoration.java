package dev.weft.engine.mvcc;

import dev.weft.engine.record.Header;
import dev.weft.engine.record.Records;

import java.util.BitSet;

/// Fills an empty table from files, at the ids that they give and with no versions, before any transaction begins.
///
/// Any number of threads may create at once. Anything else needs to be the only thing going on.
public final class Restoration {
    private final RecordTable table;
    private final BitSet live = new BitSet();
    private int limit;

    public Restoration(RecordTable table) {
        this.table = table;
    }

    /// Takes over the buffers.
    public void create(Records batch) {
        markLive(batch.ids, batch.size);
        for (int row = 0; row < batch.size; row++) {
            int id = batch.ids[row];
            if (batch.headers[row] != 0) {
                table.ensureRecord(id);
            }
            table.setRecord(id, batch.headers[row], batch.values[row]);
            table.setChain(id, Stamps.ALWAYS);
        }
    }

    /// Fills in the versions that the ids have so far.
    public void read(Records batch) {
        for (int row = 0; row < batch.size; row++) {
            batch.headers[row] = table.header(batch.ids[row]);
            batch.values[row] = table.values(batch.ids[row]);
        }
    }

    /// Exchanges the versions in the batch for those in the table. An absent one deletes its entity.
    public void swap(Records batch) {
        for (int row = 0; row < batch.size; row++) {
            int id = batch.ids[row];
            long header = table.header(id);
            long values = table.values(id);
            if (Header.isAbsent(batch.headers[row])) {
                live.clear(id);
                table.ensureChain(id);
                table.setChain(id, Stamps.NEVER);
            } else {
                table.ensureRecord(id);
            }
            table.setRecord(id, batch.headers[row], batch.values[row]);
            batch.headers[row] = header;
            batch.values[row] = values;
        }
    }

    /// Returns the label set that the node had.
    public int relabel(int node, int labelSet) {
        int old = Header.labelSet(table.header(node));
        table.setRecord(node, Header.withLabelSet(table.header(node), labelSet), table.values(node));
        return old;
    }

    /// Works out which ids are free. Nothing may refer to a deleted entity any more.
    public void finish() {
        int end = 0;
        while (end < limit) {
            end = table.pages.takePage(Stamps.ALWAYS) + IdSpace.PAGE_IDS;
        }
        IdRanges free = new IdRanges();
        for (int from = live.nextClearBit(0), to; from < end; from = live.nextClearBit(to)) {
            int next = live.nextSetBit(from);
            to = next < 0 ? end : next;
            free.add(from, to);
        }
        table.release(free);
    }

    private synchronized void markLive(int[] ids, int count) {
        for (int from = 0, to; from < count; from = to) {
            to = from + 1;
            while (to < count && ids[to] == ids[to - 1] + 1) {
                to++;
            }
            live.set(ids[from], ids[to - 1] + 1);
            limit = Math.max(limit, ids[to - 1] + 1);
        }
    }
}

package dev.weft.engine.mvcc;

import dev.weft.engine.memory.Memory;
import dev.weft.engine.memory.SlotArray;
import dev.weft.engine.record.Records;

import java.lang.invoke.VarHandle;
import java.util.Arrays;

/// Copies the newest versions of a batch, and tells whether a reader may have them all as they are. Mostly it may, and
/// then no chain is walked.
final class RecordCopier {
    private static final int SHORTEST_RUN = 8;

    private final SlotArray records;
    private final SlotArray chains;
    private final SlotArray pageStamps;

    RecordCopier(SlotArray records, SlotArray chains, SlotArray pageStamps) {
        this.records = records;
        this.chains = chains;
        this.pageStamps = pageStamps;
    }

    /// False if `view` may have to see another version of some row, or none.
    boolean copy(View view, Records batch) {
        boolean run = batch.size >= SHORTEST_RUN && isConsecutive(batch.ids, batch.size);
        return run ? copyPages(view, batch) : copyScattered(view, batch);
    }

    private static boolean isConsecutive(int[] ids, int count) {
        if (ids[count - 1] - ids[0] != count - 1) {
            return false;
        }
        int gaps = 0;
        for (int row = 1; row < count; row++) {
            gaps |= ids[row] - ids[row - 1] - 1;
        }
        return gaps == 0;
    }

    private boolean copyPages(View view, Records batch) {
        boolean current = true;
        for (int from = 0, to; from < batch.size; from = to) {
            int id = batch.ids[from];
            to = Math.min(batch.size, from + IdSpace.PAGE_IDS - (id & (IdSpace.PAGE_IDS - 1)));
            long record = records.find(id);
            if (record == 0) {
                Arrays.fill(batch.headers, from, to, 0);
                Arrays.fill(batch.values, from, to, 0);
            } else {
                // One bulk copy keeps more cache lines in flight than a loop of loads would.
                long[] pairs = batch.scratch(2 * (to - from));
                Memory.read(record, pairs, 0, 2 * (to - from));
                unzip(pairs, batch.headers, batch.values, from, to - from);
            }
            VarHandle.acquireFence();
            current &= view.sees(pageStamps.get(id >>> IdSpace.PAGE_SHIFT)) && areEmpty(chains.find(id), to - from);
        }
        return current;
    }

    private static void unzip(long[] pairs, long[] headers, long[] values, int at, int count) {
        for (int i = 0; i < count; i++) {
            headers[at + i] = pairs[2 * i];
            values[at + i] = pairs[2 * i + 1];
        }
    }

    private static boolean areEmpty(long firstChain, int count) {
        long links = Stamps.ALWAYS;
        for (int i = 0, end = firstChain == 0 ? 0 : count; i < end; i++) {
            links |= Memory.getLong(firstChain + (long) i * Long.BYTES);
        }
        return links == Stamps.ALWAYS;
    }

    private boolean copyScattered(View view, Records batch) {
        records.findAll(batch.ids, batch.size, batch.values);
        copyEach(batch.headers, batch.values, batch.size);
        VarHandle.acquireFence();
        return chains.highest(batch.ids, batch.size, 0) == Stamps.ALWAYS
                && view.seesAllUpTo(pageStamps.highest(batch.ids, batch.size, IdSpace.PAGE_SHIFT));
    }

    /// The values start as the records' addresses. The loop does nothing else, so that many cache misses overlap.
    private static void copyEach(long[] headers, long[] values, int count) {
        for (int row = 0; row < count; row++) {
            long record = values[row];
            headers[row] = record == 0 ? 0 : Memory.getLong(record);
            values[row] = record == 0 ? 0 : Memory.getLong(record + RecordTable.VALUES);
        }
    }
}

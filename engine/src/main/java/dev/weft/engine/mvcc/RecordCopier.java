package dev.weft.engine.mvcc;

import dev.weft.engine.memory.Memory;
import dev.weft.engine.memory.SlotArray;
import dev.weft.engine.record.Records;

import java.lang.invoke.VarHandle;
import java.util.Arrays;

/// Copies the newest versions of a batch, and tells whether a reader may have them all as they are. Mostly it may, and
/// then no chain is walked.
final class RecordCopier {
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
        boolean run = Records.isRun(batch.ids, batch.size);
        if (run) {
            copyPages(batch);
        } else {
            records.findAll(batch.ids, batch.size, batch.values);
            copyEach(batch.headers, batch.values, batch.size);
        }
        VarHandle.acquireFence();
        return run ? isSettledRun(view, batch.ids[0], batch.size, false) : areSettledApart(view, batch.ids, batch.size);
    }

    /// True only if each entity has one version, which is in `view`'s snapshot. It reads no record.
    boolean areFixed(View view, int[] ids, int count) {
        return Records.isRun(ids, count) ? isSettledRun(view, ids[0], count, true) : areSettledApart(view, ids, count);
    }

    private void copyPages(Records batch) {
        for (int from = 0, to; from < batch.size; from = to) {
            to = from + IdSpace.inPage(batch.ids[from], batch.size - from);
            long record = records.find(batch.ids[from]);
            if (record == 0) {
                Arrays.fill(batch.headers, from, to, 0);
                Arrays.fill(batch.values, from, to, 0);
            } else {
                // One bulk copy keeps more cache lines in flight than a loop of loads would.
                long[] pairs = batch.scratch(2 * (to - from));
                Memory.read(record, pairs, 0, 2 * (to - from));
                unzip(pairs, batch.headers, batch.values, from, to - from);
            }
        }
    }

    /// Unless `committed`, pages that the reader's own transaction has filled count too.
    private boolean isSettledRun(View view, int first, int count, boolean committed) {
        for (int id = first, end = first + count, some; id < end; id += some) {
            some = IdSpace.inPage(id, end - id);
            long stamp = pageStamps.get(id >>> IdSpace.PAGE_SHIFT);
            if (!(committed ? view.seesInSnapshot(stamp) : view.sees(stamp)) || !areEmpty(chains.find(id), some)) {
                return false;
            }
        }
        return true;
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

    private boolean areSettledApart(View view, int[] ids, int count) {
        return chains.highest(ids, count, 0) == Stamps.ALWAYS
                && view.seesAllUpTo(pageStamps.highest(ids, count, IdSpace.PAGE_SHIFT));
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

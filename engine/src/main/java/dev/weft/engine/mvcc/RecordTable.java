package dev.weft.engine.mvcc;

import dev.weft.engine.memory.BlockPool;
import dev.weft.engine.memory.Memory;
import dev.weft.engine.memory.SlotArray;
import dev.weft.engine.record.Header;
import dev.weft.engine.record.Records;

import org.jspecify.annotations.Nullable;

import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.function.IntConsumer;

/// The records of all nodes, or of all relationships, with their version chains.
///
/// Readers take no lock. A writer links a delta *before* it touches the record, and a reader looks at the chain *after*
/// it has copied the record, so whoever copies a half-written record is sent back to the delta.
public final class RecordTable {
    public static final long NO_RIVAL = Stamps.ALWAYS;
    public static final int STRIPES = 64;
    public static final int PAGE_IDS = IdSpace.PAGE_IDS;

    static final int RECORD_BYTES = 16;
    static final int VALUES = 8;
    private static final int STRIPE_SHIFT = 6;

    // What locate() returns, if not a delta.
    private static final long IN_RECORD = 0;
    private static final long NOWHERE = 1;

    final Pages pages;
    private final SlotArray records;
    private final SlotArray chains;

    private final SlotArray pageStamps;
    private final RecordCopier copier;

    private final Object[] latches = new Object[STRIPES];

    /// `entities` names what the table holds, for messages.
    public RecordTable(String entities, BlockPool pool, TransactionManager transactions) {
        this.pages = new Pages(entities, pool, transactions);
        this.records = pages.records;
        this.chains = pages.chains;
        this.pageStamps = pages.stamps;
        this.copier = new RecordCopier(records, chains, pageStamps);
        Arrays.setAll(latches, _ -> new Object());
    }

    /// Runs of ids share a latch. Threads that keep to stripes of their own share no latch and no cache line.
    public static int stripeOf(int id) {
        return id >>> STRIPE_SHIFT & (STRIPES - 1);
    }

    /// Ties an array that is indexed by these ids to them: its chunks are freed when their ids are.
    public SlotArray attach(SlotArray array) {
        return pages.attach(array);
    }

    /// Has `watcher` told a page's number before any of its entities comes to be [#isFixed] with other values.
    public void whenPageChanges(IntConsumer watcher) {
        pages.watch(watcher);
    }

    /// No id in use is this high.
    public int idLimit() {
        return pages.idLimit();
    }

    /// Copies as many of the ids above `after` as fit, but for those of free pages, and returns how many.
    public int idsAfter(int after, int[] out) {
        return pages.idsAfter(after, out);
    }

    /// Counts the uncommitted and the recently deleted too.
    public int estimatedCount() {
        return pages.idsInUse();
    }

    /// Fills in the version that `view` sees of each id, or [Header#ABSENT].
    public void read(View view, Records batch) {
        if (copier.copy(view, batch)) {
            return;
        }
        int[] batchIds = batch.ids;
        long[] headers = batch.headers;
        long[] values = batch.values;
        for (int row = 0; row < batch.size; row++) {
            long place = locate(view, batchIds[row]);
            if (place != IN_RECORD) {
                headers[row] = place == NOWHERE ? Header.ABSENT : Delta.header(place);
                values[row] = place == NOWHERE ? 0 : Delta.values(place);
            }
        }
    }

    /// Like [#read], for every id of a page. False if the page is not in `view`'s snapshot.
    public boolean readPage(View view, int page, Records batch) {
        int first = page << IdSpace.PAGE_SHIFT;
        if (!view.seesInSnapshot(pageStamp(first))) {
            return false;
        }
        Arrays.setAll(batch.resize(PAGE_IDS).ids, row -> first + row);
        read(view, batch);
        return true;
    }

    /// For an id that has been given out. Unless the entity has changed lately, this doesn't touch its record.
    public boolean isVisible(View view, int id) {
        if (chains.get(id) == Stamps.ALWAYS) {
            return view.sees(pageStamp(id));
        }
        long header = records.get(id);
        long place = locate(view, id);
        return place != NOWHERE && !Header.isAbsent(place == IN_RECORD ? header : Delta.header(place));
    }

    /// Whether the entity has one version only, which `view` sees.
    public boolean isSettled(View view, int id) {
        return chains.get(id) == Stamps.ALWAYS && view.sees(pageStamp(id));
    }

    /// Like [#isSettled], but not for what `view`'s own transaction has created, which that may overwrite unseen.
    public boolean isFixed(View view, int id) {
        return chains.get(id) == Stamps.ALWAYS && view.seesInSnapshot(pageStamp(id));
    }

    /// Whether nobody has changed the entity since `view`'s snapshot. It may have older versions.
    public boolean isNewestInSnapshot(View view, int id) {
        long link = chains.get(id);
        return view.seesInSnapshot(Stamps.isDelta(link) ? Delta.stamp(link) : link)
                && view.seesInSnapshot(pageStamp(id));
    }

    /// True only if each of the first `count` ids [#isFixed].
    public boolean areFixed(View view, int[] batchIds, int count) {
        boolean fixed = copier.areFixed(view, batchIds, count);
        VarHandle.acquireFence();
        return fixed;
    }

    /// For an entity that `view` sees or has deleted: false if its own transaction created it.
    public boolean wasCreatedInSnapshot(View view, int id) {
        long link = chains.get(id);
        while (Stamps.isDelta(link)) {
            link = Delta.older(link);
        }
        return view.seesInSnapshot(link) && view.seesInSnapshot(pageStamp(id));
    }

    /// Whether no reader can see any version, or ever will.
    public boolean isGone(int id) {
        return chains.get(id) == Stamps.NEVER || pageStamp(id) == Stamps.NEVER;
    }

    /// Whether the newest version, committed or not, is a deletion.
    public boolean isDeletedByAnyone(int id) {
        return chains.get(id) != Stamps.ALWAYS && Header.isAbsent(records.get(id));
    }

    /// The stamp of another transaction's change to the entity that `view` doesn't see, or [#NO_RIVAL].
    public long rivalChange(View view, int id) {
        long link = chains.get(id);
        while (Stamps.isDelta(link) && Delta.isSpent(link)) {
            link = Delta.older(link);
        }
        long change = Stamps.isDelta(link) ? Delta.stamp(link) : link;
        long unseen = view.sees(change) ? pageStamp(id) : change;
        return view.sees(unseen) || unseen == Stamps.NEVER ? NO_RIVAL : unseen;
    }

    /// Keeps an entity's versions, and so their buffers, from changing or going while it is held.
    public Object latch(int id) {
        return latches[stripeOf(id)];
    }

    /// Appends every version that anyone might still see. The caller holds the [#latch], or runs exclusively.
    public void readAllVersions(int id, Records out) {
        readNewestVersions(id, Integer.MAX_VALUE, out);
    }

    /// Like [#readAllVersions], but stops after `mostDeltas`. Returns whether that was all of them.
    public boolean readNewestVersions(int id, int mostDeltas, Records out) {
        return readNewestVersions(id, mostDeltas, null, out);
    }

    /// Leaves out the old versions that `writer`'s transaction has made, which nobody sees once its command has ended.
    public boolean readNewestVersions(int id, int mostDeltas, @Nullable View writer, Records out) {
        out.add(id, header(id), values(id));
        long link = chains.get(id);
        for (int walked = 0; walked < mostDeltas && Stamps.isDelta(link); walked++, link = Delta.older(link)) {
            if (!Delta.isSpent(link) && (writer == null || !writer.isOwn(stampOf(id, Delta.older(link))))) {
                out.add(id, Delta.header(link), Delta.values(link));
            }
        }
        return !Stamps.isDelta(link);
    }

    /// Makes ids free for reuse. Nothing refers to them any more.
    public void release(IdRanges unused) {
        pages.release(unused);
    }

    long pageStamp(int id) {
        return pageStamps.get(id >>> IdSpace.PAGE_SHIFT);
    }

    /// Who made the version that has `link` behind it.
    long stampOf(int id, long link) {
        return Stamps.isDelta(link) ? Delta.stamp(link) : link != Stamps.ALWAYS ? link : pageStamp(id);
    }

    long header(int id) {
        return records.get(id);
    }

    long values(int id) {
        long record = records.find(id);
        return record == 0 ? 0 : Memory.getLong(record + VALUES);
    }

    long chain(int id) {
        return chains.get(id);
    }

    void ensureRecord(int id) {
        records.ensure(id);
    }

    void ensureChain(int id) {
        chains.ensure(id);
    }

    /// Does nothing if the record doesn't exist, so it can't fail.
    void setRecord(int id, long header, long values) {
        long record = records.find(id);
        if (record != 0) {
            Memory.putLongRelease(record + VALUES, values);
            Memory.putLongRelease(record, header);
        }
    }

    /// Does nothing if the chain doesn't exist, so it can't fail.
    void setChain(int id, long link) {
        long head = chains.find(id);
        if (head != 0) {
            Memory.putLongRelease(head, link);
        }
    }

    /// Leaves the entity with the version in its record alone.
    void dropChain(int id) {
        pages.announceChange(id);
        setChain(id, Stamps.ALWAYS);
    }

    /// Where the version that `view` sees is.
    private long locate(View view, int id) {
        long place = IN_RECORD;
        long link = chains.get(id);
        for (; Stamps.isDelta(link); link = Delta.older(link)) {
            if (view.sees(Delta.stamp(link))) {
                return view.sees(pageStamp(id)) ? place : NOWHERE;
            }
            place = link;
        }
        return view.sees(link) && view.sees(pageStamp(id)) ? place : NOWHERE;
    }
}

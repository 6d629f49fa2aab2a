package dev.weft.engine.mvcc;

import dev.weft.engine.column.Column;
import dev.weft.engine.memory.BlockPool;
import dev.weft.engine.record.Header;
import dev.weft.engine.record.Records;

import org.agrona.collections.LongArrayList;
import org.jspecify.annotations.Nullable;

/// What one transaction does to one table, from the write to the commit or the rollback.
///
/// Any number of threads may create at once, and update different entities.
public final class Changes {
    /// A command that creates this many is likely to fill whole pages.
    private static final int BULK_IDS = 200;

    /// A command that replaces more of the transaction's own versions is a mass update, and not a step of a loop.
    private static final int MOST_INTERIM = 4096;

    private final RecordTable table;
    private final TransactionState transaction;
    private final DeltaLog deltas;
    private final IdRanges stampedPages = new IdRanges();
    private final IdRanges stampedSlots = new IdRanges();

    /// The ends of stamped pages that their command didn't fill.
    private final IdRanges leftOver = new IdRanges();

    /// The current command's deltas whose old versions the transaction made itself.
    private final LongArrayList interim = new LongArrayList(0, -1);

    private long creatingStamp;
    private long createdByCommand;
    private int nextInPage;
    private int pageEnd;
    private boolean rolledBack;

    public Changes(RecordTable table, TransactionState transaction, BlockPool pool) {
        this.table = table;
        this.transaction = transaction;
        this.deltas = new DeltaLog(pool);
    }

    /// Gives each row an id, stamped as created by the current command.
    ///
    /// @param withRecords false if every record will be all zeros, and so need not exist
    public void reserve(Records batch, boolean withRecords) {
        assignIds(batch);
        for (int row = 0; withRecords && row < batch.size; row++) {
            table.ensureRecord(batch.ids[row]);
        }
    }

    /// Writes the first versions of reserved ids, and takes over their buffers. It can't fail.
    public void create(Records batch) {
        for (int row = 0; row < batch.size; row++) {
            table.setRecord(batch.ids[row], batch.headers[row], batch.values[row]);
        }
    }

    /// Replaces the newest version, which the transaction must see. It takes over the buffer unless it fails.
    ///
    /// @param inPlace drops the old version at once, which only a transaction that runs alone may ask for
    /// @return false, having done nothing, if another transaction got there first
    public boolean update(int id, long header, long values, boolean inPlace, Disposal disposal) {
        table.ensureRecord(id);
        long stamp = transaction.stamp();
        long link;
        long oldHeader;
        long oldValues;
        synchronized (table.latch(id)) {
            if (table.rivalChange(transaction.latest(), id) != RecordTable.NO_RIVAL) {
                return false;
            }
            link = table.chain(id);
            oldHeader = table.header(id);
            oldValues = table.values(id);
            long oldStamp = table.stampOf(id, link);
            // A version that only this command has seen needs no delta. A deletion gets one, to be reclaimed by.
            boolean overwrite = inPlace || (oldStamp == stamp && !(Header.isAbsent(header) && !Stamps.isDelta(link)));
            if (!overwrite) {
                table.ensureChain(id);
                long delta = deltas.append(id);
                Delta.initialize(delta, link, stamp, id, oldHeader, oldValues);
                table.setChain(id, delta);
                if (interim.size() < MOST_INTERIM && transaction.latest().isOwn(oldStamp)) {
                    noteInterim(delta);
                }
            } else if (inPlace) {
                table.pages.announceChange(id);
            }
            table.setRecord(id, header, values);
            if (!overwrite) {
                return true;
            }
        }
        long buffer = disposal.bufferOf(oldHeader, oldValues);
        boolean shared =
                buffer == disposal.bufferOf(header, values)
                        || (Stamps.isDelta(link) && buffer == Delta.buffer(link, disposal));
        disposal.dispose(id, oldHeader, oldValues, shared);
        return true;
    }

    public boolean hasInterim() {
        return !interim.isEmpty();
    }

    /// Appends a version that the transaction made and the current command has replaced, and forgets it. False if there
    /// is no more. It comes as the command ends, when no other thread is at work.
    public boolean takeInterim(Records out) {
        if (interim.isEmpty()) {
            return false;
        }
        long delta = interim.removeAt(interim.size() - 1);
        out.add(Delta.id(delta), Delta.header(delta), Delta.values(delta));
        return true;
    }

    /// Undoes everything, and takes nothing from the memory limit to do it.
    public void rollBack(Disposal disposal) {
        rolledBack = true;
        deltas.forEachNewestFirst(delta -> undoUpdate(delta, disposal));
        stampedPages.forEach(table.pages::hide);
        stampedSlots.forEachIdBackwards(id -> table.setChain(id, Stamps.NEVER));
        Records undone = new Records();
        stampedPages.forEachIdBackwards(id -> undoCreation(id, undone, disposal));
        stampedSlots.forEachIdBackwards(id -> undoCreation(id, undone, disposal));
        if (undone.size > 0) {
            disposal.disposeOnly(undone);
        }
    }

    /// About how much heap its [Remains] would take.
    public int remainingBytes() {
        return isEmpty() ? 0 : Remains.BYTES + deltas.arenasInUse() * Remains.BYTES_PER_ARENA;
    }

    /// What is left to reclaim once the transaction has ended, or null if there is nothing.
    public @Nullable Remains finish() {
        if (isEmpty()) {
            return null;
        }
        leftOver.add(nextInPage, pageEnd);
        return new Remains(table, deltas.arenas(), rolledBack, stampedSlots, rolledBack ? stampedPages : leftOver);
    }

    private boolean isEmpty() {
        return stampedPages.count() + stampedSlots.count() == 0 && deltas.arenasInUse() == 0;
    }

    private synchronized void assignIds(Records batch) {
        if (creatingStamp != transaction.stamp()) {
            creatingStamp = transaction.stamp();
            createdByCommand = 0;
            leftOver.add(nextInPage, pageEnd);
            nextInPage = pageEnd;
        }
        createdByCommand += batch.size;
        boolean bulk = createdByCommand >= BULK_IDS && !table.pages.isFragmented();
        for (int row = 0; row < batch.size; ) {
            if (nextInPage < pageEnd) {
                row = takeFromPage(batch, row);
            } else if (bulk) {
                nextInPage = table.pages.takePage(creatingStamp);
                pageEnd = nextInPage + IdSpace.PAGE_IDS;
                stampedPages.add(nextInPage, pageEnd);
            } else {
                int id = table.pages.takeSlot();
                stampedSlots.add(id, id + 1);
                table.ensureChain(id);
                table.setChain(id, creatingStamp);
                batch.ids[row++] = id;
            }
        }
    }

    private int takeFromPage(Records batch, int row) {
        int count = Math.min(batch.size - row, pageEnd - nextInPage);
        for (int i = 0; i < count; i++) {
            batch.ids[row + i] = nextInPage + i;
        }
        nextInPage += count;
        return row + count;
    }

    private void noteInterim(long delta) {
        synchronized (interim) {
            interim.addLong(delta);
        }
    }

    private void undoUpdate(long delta, Disposal disposal) {
        int id = Delta.id(delta);
        long header = table.header(id);
        long values = table.values(id);
        synchronized (table.latch(id)) {
            table.setRecord(id, Delta.header(delta), Delta.values(delta));
            Delta.spend(delta);
        }
        disposal.dispose(id, header, values, disposal.bufferOf(header, values) == Delta.buffer(delta, disposal));
    }

    private void undoCreation(int id, Records undone, Disposal disposal) {
        long header = table.header(id);
        long values = table.values(id);
        synchronized (table.latch(id)) {
            table.setRecord(id, Header.ABSENT, 0);
        }
        if (header != 0 && undone.add(id, header, values).size == Column.BATCH_ROWS) {
            disposal.disposeOnly(undone);
            undone.resize(0);
        }
    }
}

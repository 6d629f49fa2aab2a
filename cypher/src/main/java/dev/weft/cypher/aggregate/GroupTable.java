package dev.weft.cypher.aggregate;

import dev.weft.cypher.batch.RowKeys;
import dev.weft.cypher.batch.RowNumbers;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.Copying;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.heap.Holding;
import dev.weft.engine.heap.Recycler;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

/// Numbers the distinct rows of some key columns, from 0, in the order first seen. With no keys there is always one
/// group.
///
/// While there is one key and its values are dense, as ids and ages are, a lookup is one load from an array. Otherwise
/// the keys are hashed, and the rows of a batch are looked up together.
public final class GroupTable {
    private static final int MOST_GROUPS = 1 << 29;
    private static final int SMALL_GROUPS = 1 << 15;

    /// Each group's keys, as they were first seen.
    private final Column[] keys;

    private final Cancellation cancellation;
    private final Holding holding;
    private final Recycler recycler;
    private final Repeats repeats = new Repeats();
    private final Column[] firstKeys;
    private final PlaceTable dense;

    private final HashSlots slots;
    private long[] hashes = {};
    private int size;
    private int[] groups;

    private int[] newRows;
    private int newCount;

    /// Whether it may still begin to skip lookups, which it does once at most.
    private boolean lenient;

    private long rowsSeen;

    /// Not null while rows are not looked up.
    private @Nullable RepeatSample skipping;

    public GroupTable(int keyCount, EvalContext context) {
        this(keyCount, false, context);
    }

    /// The keys of a `hidden` table never leave their operator, so their arrays can be recycled.
    GroupTable(int keyCount, boolean hidden, EvalContext context) {
        recycler = context.memory().recycler();
        firstKeys = Slices.newColumns(keyCount);
        cancellation = context.cancellation();
        groups = context.scratch().rowNumbers();
        holding = new Holding(context.memory());
        newRows = context.scratch().rowNumbers();
        slots = new HashSlots(holding, recycler);
        dense = new PlaceTable(holding, recycler);
        keys = new Column[keyCount];
        for (int key = 0; key < keyCount; key++) {
            keys[key] = hidden ? Column.recycled(context.memory()) : new Column(context.memory());
        }
    }

    /// For a table whose groups will be merged by their keys anyway. While nearly every key is new, it then stops
    /// looking rows up, and gives each a group of its own.
    void allowRepeatedKeys() {
        lenient = true;
    }

    /// The group of each row, in an array that is valid until the next call.
    public int[] assign(Column[] columns, int rows) {
        int unlike = keys.length == 0 ? 0 : repeats.find(columns, rows);
        if (unlike == 0) {
            return assignEach(columns, rows);
        }
        int[] firstRows = repeats.firstRows();
        int[] ofFirst = assignEach(Slices.gather(columns, firstRows, unlike, firstKeys), unlike);
        for (int i = 0; i < newCount; i++) {
            newRows[i] = firstRows[newRows[i]];
        }
        int[] origins = repeats.origins();
        for (int row = 0; row < rows; row++) {
            origins[row] = ofFirst[origins[row]];
        }
        return origins;
    }

    private int[] assignEach(Column[] columns, int rows) {
        groups = RowNumbers.reserve(groups, rows);
        newRows = RowNumbers.reserve(newRows, rows);
        newCount = 0;
        if (keys.length == 0) {
            if (size == 0 && rows > 0) {
                newRows[newCount++] = 0;
            }
        } else if (skipsLookups(columns, rows)) {
            for (int row = 0; row < rows; row++) {
                groups[row] = startGroup(row);
            }
        } else if (rows > 0) {
            if (dense.locate(columns[0], rows) || (!slots.hasRoom(size + rows) && reorganize(columns, rows))) {
                assignByPlace(rows);
            } else {
                assignByHash(columns, rows);
            }
        }
        for (int key = 0; newCount > 0 && key < keys.length; key++) {
            Copying.append(columns[key], newRows, newCount, keys[key]);
        }
        size += newCount;
        return groups;
    }

    /// How many rows of the last batch started a group.
    public int newCount() {
        return newCount;
    }

    /// The rows of the last batch that started a group, ascending.
    public int[] newRows() {
        return newRows;
    }

    public void clear() {
        for (Column key : keys) {
            key.clear();
        }
        dense.clear();
        slots.clear(Math.min(size, SMALL_GROUPS));
        size = 0;
    }

    int size() {
        return keys.length == 0 ? 1 : size;
    }

    /// A column for each key, with a row for each group.
    Column[] keys() {
        return keys;
    }

    /// Ends the assigning, and readies the table for [#findAll].
    void freeze() {
        if (!slots.hasRoom(1)) {
            slots.grow(size + 1);
            hashAll();
        }
    }

    /// Sets the group of each row, or a negative number. Any number of threads may call it, each with its own arrays.
    void findAll(Column[] columns, int rows, long[] scratch, int[] found) {
        findMost(columns, rows, scratch, found);
        for (int row = 0; row < rows; row++) {
            if (found[row] == HashSlots.NONE) {
                found[row] = slots.numberAt(slotOf(columns, row, scratch[row]));
            }
        }
    }

    private boolean skipsLookups(Column[] columns, int rows) {
        if (lenient && size >= SMALL_GROUPS && !dense.isInUse() && size > rowsSeen - rowsSeen / 16) {
            lenient = false;
            skipping = new RepeatSample(new HashSlots(holding, recycler));
        }
        rowsSeen += rows;
        if (skipping == null) {
            return false;
        }
        reserveHashes(rows);
        RowKeys.hash(columns, rows, hashes);
        skipping.add(hashes, rows);
        if (!skipping.repeatsAreCommon() && size + rows <= MOST_GROUPS) {
            return true;
        }
        skipping = null;
        slots.clear(0);
        freeze();
        return false;
    }

    private void assignByPlace(int rows) {
        for (int row = 0, end = dense.findAll(rows, groups) ? 0 : rows; row < end; row++) {
            if (groups[row] < 0) {
                if (dense.groupOf(row) < 0) {
                    dense.put(row, startGroup(row));
                }
                groups[row] = dense.groupOf(row);
            }
        }
    }

    private void assignByHash(Column[] columns, int rows) {
        reserveHashes(rows);
        findMost(columns, rows, hashes, groups);
        for (int row = 0; row < rows; row++) {
            if (groups[row] == HashSlots.NONE) {
                int slot = slotOf(columns, row, hashes[row]);
                if (slots.numberAt(slot) == HashSlots.NONE) {
                    slots.put(slot, hashes[row], startGroup(row));
                }
                groups[row] = slots.numberAt(slot);
            }
        }
    }

    /// Hashes the rows, and finds the groups of most of those that have one.
    private void findMost(Column[] columns, int rows, long[] rowHashes, int[] found) {
        RowKeys.hash(columns, rows, rowHashes);
        slots.findAll(rowHashes, rows, found);
        for (int key = 0; key < keys.length; key++) {
            RowKeys.dropMismatches(columns[key], rows, keys[key], found);
        }
    }

    /// The slot of a row's group, or the empty one where that belongs. The keys of the groups that this batch has
    /// started are still in its own rows.
    private int slotOf(Column[] columns, int row, long hash) {
        int slot = slots.find(hash, slots.first(hash));
        for (int group; (group = slots.numberAt(slot)) != HashSlots.NONE; slot = slots.find(hash, slots.after(slot))) {
            boolean held = group < size;
            if (RowKeys.equivalent(held ? keys : columns, held ? group : newRows[group - size], columns, row)) {
                break;
            }
        }
        return slot;
    }

    private int startGroup(int row) {
        newRows[newCount] = row;
        return size + newCount++;
    }

    private void reserveHashes(int rows) {
        if (hashes.length < rows) {
            hashes = new long[Math.max(rows, 2 * hashes.length)];
        }
    }

    /// Makes room for a batch, in whichever form suits the keys now. Returns true, with its places found, if dense.
    private boolean reorganize(Column[] columns, int rows) {
        if (size + rows > MOST_GROUPS) {
            throw new WeftException(
                    ErrorCode.MEMORY_LIMIT,
                    "One grouping can have at most %d groups. Work on less at a time.".formatted(MOST_GROUPS));
        }
        boolean wasDense = dense.isInUse();
        if (keys.length == 1 && dense.tryRebuild(keys[0], columns[0], rows)) {
            slots.clear(0);
            return dense.locate(columns[0], rows);
        }
        slots.grow(size + rows);
        if (wasDense) {
            hashAll();
        }
        return false;
    }

    private void hashAll() {
        for (Slices held = new Slices(keys, size, cancellation); held.next(); ) {
            reserveHashes(held.size());
            RowKeys.hash(held.columns(), held.size(), hashes);
            for (int row = 0; row < held.size(); row++) {
                slots.add(hashes[row], held.start() + row);
            }
        }
    }
}

package dev.weft.engine.column;

import dev.weft.engine.bytes.Bytes;
import dev.weft.engine.heap.Holding;
import dev.weft.engine.heap.WorkingMemory;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// One value for each row of a batch. Its arrays grow on demand and are reused from batch to batch.
///
/// There are two ways to fill it. A kernel that knows the kind calls [#start] and writes the words. Other code calls
/// [#clear] and appends, and the column takes the kind of its values, or [ColumnKind#OBJECT] if they differ.
public final class Column extends Words {
    /// The most rows that an operator puts in a batch. A column itself may hold more. Tests make it tiny, so that a few
    /// rows cross many edges between batches.
    public static final int BATCH_ROWS = Integer.getInteger("weft.batch.rows", 1024);

    /// The spare bytes that an array needs after the last text that a column borrows from it.
    public static final int TEXT_PADDING = Bytes.PADDING;

    /// A boxed list is handed on at no cost, which counts for more once a list is longer than any embedding.
    public static final int LONGEST_COPIED_LIST = 4096;

    /// From here on, a text that rows share is worth copying or boxing only once.
    static final int LONG_TEXT_BYTES = 256;

    private static final int MOST_IDLE_TEXT_BYTES = 1 << 16;

    private static final @Nullable Object[] NO_OBJECTS = {};
    private static final byte[] NO_BYTES = new byte[Bytes.PADDING];

    private @Nullable Object[] objects = NO_OBJECTS;

    /// What the slices point into: either `ownBytes` or a borrowed array.
    private byte[] bytes = NO_BYTES;

    private byte[] ownBytes = NO_BYTES;
    private int ownBytesUsed;

    /// What the words of a column of unboxed lists point into: either `ownLists` or borrowed elements.
    private @Nullable ListElements lists;

    private @Nullable ListElements ownLists;

    /// The last long text to be boxed. Threads that only read may race for it: they would just save less.
    private @Nullable Boxed lastText;

    private Room room;

    /// A column that no one is charged for: it has at most a batch of rows, and they are small or counted elsewhere.
    public Column() {
        room = Room.FREE;
    }

    /// A column that charges its arrays before they grow, and its boxed values as they are appended.
    public Column(WorkingMemory memory) {
        room = new Room(new Holding(memory), null);
    }

    private Column(Room room) {
        this.room = room;
    }

    /// Like [#Column(WorkingMemory)], with arrays from the [Recycler]: no text may be borrowed from it for long.
    public static Column recycled(WorkingMemory memory) {
        return new Column(new Room(new Holding(memory), memory.recycler()));
    }

    public static Column of(@Nullable Object... values) {
        Column column = new Column();
        for (Object value : values) {
            column.append(value);
        }
        return column;
    }

    /// Makes an empty column that no one was charged for one that charges `memory` from now on.
    public void chargeTo(WorkingMemory memory) {
        room = new Room(new Holding(memory), null);
    }

    /// Empties it and ends its charges. Returns whether it is small enough to keep for another statement.
    public boolean recycle() {
        room = Room.FREE;
        ownLists = null;
        clear();
        return words.length <= 2 * BATCH_ROWS && ownBytes.length <= MOST_IDLE_TEXT_BYTES;
    }

    /// The UTF-8 that a text column's slices point into, with [Bytes#PADDING] after the last one.
    public byte[] bytes() {
        return bytes;
    }

    /// Null, unless this is a column of [ColumnKind#OBJECT] whose values are all lists that have not been boxed. Each
    /// word is then a [Slice] of the rows of the result.
    public @Nullable Column elements() {
        return lists == null || lists.keys != null ? null : lists.values;
    }

    /// Null, unless its values are all maps that have not been boxed, which have these keys: see [#nameElements].
    public @Nullable Set<String> elementNames() {
        return lists == null || lists.keys == null ? null : lists.keys.keySet();
    }

    /// Whether two rows hold the very same value: the same words, or one object. It takes no time, whatever their size.
    @SuppressWarnings("ReferenceEquality")
    public boolean isSame(int row, int other) {
        if (isNull(row) || isNull(other)) {
            return isNull(row) == isNull(other);
        }
        return (kind == ColumnKind.OBJECT && lists == null)
                ? objects[row] == objects[other]
                : words[row] == words[other] && (!kind.hasExtraWord() || extraWords[row] == extraWords[other]);
    }

    /// Boxes a row's value.
    public @Nullable Object get(int row) {
        if (isNull(row)) {
            return null;
        }
        if (kind == ColumnKind.OBJECT) {
            return lists == null ? objects[row] : lists.box(words[row]);
        }
        if (kind == ColumnKind.TEXT && Slice.length(words[row]) > LONG_TEXT_BYTES) {
            Boxed text = lastText;
            if (text == null || text.slice() != words[row]) {
                text = new Boxed(words[row], Boxing.box(kind, words[row], 0, bytes));
                lastText = text;
            }
            return text.value();
        }
        return Boxing.box(kind, words[row], kind.hasExtraWord() ? extraWords[row] : 0, bytes);
    }

    /// Makes this a column of `rows` values of a typed kind, none null, and returns the words for the caller to fill.
    public long[] start(ColumnKind newKind, int rows) {
        clear();
        kind = newKind;
        reserve(rows);
        size = rows;
        return words;
    }

    /// Like [#start], for slices of `utf8`, which must stay unchanged for as long as this column is read.
    public long[] startText(byte[] utf8, int rows) {
        start(ColumnKind.TEXT, rows);
        bytes = utf8;
        return words;
    }

    /// Like [#start], for slices of the [#elements] of `source`, which it borrows.
    public long[] startLists(Column source, int rows) {
        start(ColumnKind.OBJECT, rows);
        lists = source.lists;
        return words;
    }

    /// Adds `rows` rows, none null, for the caller to fill in their words. Returns false, having done nothing, unless
    /// the kind is one of words, and that of the values so far.
    public boolean extend(ColumnKind wordKind, int rows) {
        if (wordKind == ColumnKind.NULL
                || wordKind == ColumnKind.OBJECT
                || (kind != wordKind && kind != ColumnKind.NULL)) {
            return false;
        }
        if (rows > 0) {
            kind = wordKind;
            reserve(size + rows);
            size += rows;
        }
        return rows > 0;
    }

    /// Drops the rows from `rows` on, for a kernel that filled fewer than it started.
    public void truncate(int rows) {
        if (hasNulls) {
            Arrays.fill(nulls, rows, size, false);
        }
        if (kind == ColumnKind.OBJECT) {
            Arrays.fill(objects, rows, size, null);
        }
        size = rows;
    }

    public void clear() {
        truncate(0);
        hasNulls = false;
        kind = ColumnKind.NULL;
        bytes = ownBytes;
        ownBytesUsed = 0;
        lastText = null;
        lists = null;
        if (ownLists != null) {
            ownLists.clear();
        }
        room.dropValues();
    }

    /// Makes this `rows` copies of one value.
    public void fill(@Nullable Object value, int rows) {
        clear();
        append(value);
        reserve(rows);
        size = Math.max(rows, 1);
        Arrays.fill(words, 0, size, words[0]);
        if (hasNulls) {
            Arrays.fill(nulls, 0, size, true);
        } else if (kind == ColumnKind.OBJECT) {
            Arrays.fill(objects, 0, size, value);
        } else if (kind.hasExtraWord()) {
            Arrays.fill(extraWords, 0, size, extraWords[0]);
        }
        truncate(rows);
    }

    /// Makes this the first `count` of the given rows of `source`. Text is borrowed, not copied.
    public void gather(Column source, int[] rows, int count) {
        start(source.kind, count);
        bytes = source.bytes;
        lists = source.lists;
        Copying.gatherWords(source, rows, count, this, 0);
        for (int i = 0; kind == ColumnKind.OBJECT && lists == null && i < count; i++) {
            objects[i] = source.objects[rows[i]];
        }
    }

    /// Makes this a copy of `source` that outlives it.
    public void copy(Column source) {
        clear();
        Copying.appendAll(source, this);
    }

    public void append(@Nullable Object value) {
        if (value == null) {
            appendNull();
        } else if (kind == ColumnKind.OBJECT || !Boxing.unbox(value, this)) {
            appendBoxed(value);
        }
    }

    /// Appends a copy of one row of `source`.
    public void appendRow(Column source, int row) {
        long word = source.words[row];
        if (source.isNull(row)) {
            appendNull();
        } else if (source.kind == ColumnKind.TEXT) {
            appendText(source.bytes, Slice.start(word), Slice.length(word));
        } else if (source.lists != null) {
            source.lists.appendTo(this, word);
        } else if (source.kind == ColumnKind.OBJECT) {
            append(source.objects[row]);
        } else {
            appendWords(source.kind, word, source.kind.hasExtraWord() ? source.extraWords[row] : 0);
        }
    }

    public void appendNull() {
        reserve(size + 1);
        setNull(size++);
    }

    public void appendWord(ColumnKind wordKind, long word) {
        if (kind == wordKind && size < words.length && !hasNulls) {
            words[size++] = word;
        } else {
            appendWords(wordKind, word, 0);
        }
    }

    public void appendWords(ColumnKind wordKind, long word, long extraWord) {
        if (kind != wordKind && kind != ColumnKind.NULL) {
            appendBoxed(Boxing.box(wordKind, word, extraWord, bytes));
            return;
        }
        kind = wordKind;
        reserve(size + 1);
        if (wordKind.hasExtraWord()) {
            extraWords[size] = extraWord;
        }
        words[size++] = word;
    }

    /// Appends a copy of a range of `utf8`, which has [Bytes#PADDING] after it.
    public void appendText(byte[] utf8, int start, int length) {
        int at = reserveText(length);
        Bytes.copyLoosely(utf8, start, bytes, at, length);
        appendWord(ColumnKind.TEXT, Slice.of(at, length));
    }

    /// Returns a place in [#bytes] for the caller to write `length` bytes to, before it appends their slice.
    public int reserveText(long length) {
        int at = ownBytesUsed;
        long needed = at + length + Bytes.PADDING;
        if (needed > ownBytes.length) {
            ownBytes = room.longer(ownBytes, needed);
            bytes = ownBytes;
        }
        ownBytesUsed += (int) length;
        return at;
    }

    /// Where to append the elements of a list, before [#appendList].
    public Column ownElements() {
        return ownLists().values;
    }

    /// Makes the lists of an empty column maps, until it is cleared. `keys` gives the place of each one's value in
    /// them.
    public void nameElements(@Nullable Map<String, Integer> keys) {
        ownLists().keys = keys;
    }

    /// Appends the list of some rows of [#ownElements].
    public void appendList(int start, int length) {
        if (takesUnboxedLists()) {
            lists = ownLists();
            kind = ColumnKind.OBJECT;
            reserve(size + 1);
            words[size++] = Slice.of(start, length);
        } else {
            appendBoxed(ownLists().box(Slice.of(start, length)));
        }
    }

    @Nullable ListElements lists() {
        return lists;
    }

    /// Whether [#appendList] would keep elements unboxed, under these very keys.
    @SuppressWarnings("ReferenceEquality") // Equal keys in another order would not do.
    boolean takesElements(@Nullable Map<String, Integer> keys) {
        return takesUnboxedLists() && ownLists().keys == keys;
    }

    private boolean takesUnboxedLists() {
        return kind == ColumnKind.NULL || lists != null;
    }

    private ListElements ownLists() {
        if (ownLists == null) {
            ownLists = new ListElements(new Column(room));
        }
        return ownLists;
    }

    private void appendBoxed(Object value) {
        if (value instanceof List<?> list && list.isEmpty() && takesElements(null)) {
            appendList(0, 0); // The [] of a CASE or a coalesce() is no reason to box the other lists.
            return;
        }
        if (kind != ColumnKind.OBJECT || lists != null) {
            if (objects.length < words.length) {
                objects = new Object[words.length];
            }
            for (int row = 0; row < size; row++) {
                objects[row] = room.charged(get(row));
            }
            kind = ColumnKind.OBJECT;
            lists = null;
        }
        reserve(size + 1);
        objects[size++] = room.charged(value);
    }

    void reserve(int rows) {
        reserveWords(rows, room);
        if (kind == ColumnKind.OBJECT && objects.length < words.length) {
            objects = Arrays.copyOf(objects, words.length);
        }
    }
}

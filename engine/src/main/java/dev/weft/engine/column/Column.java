package dev.weft.engine.column;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.weft.engine.bytes.Bytes;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.heap.Holding;
import dev.weft.engine.heap.WorkingMemory;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.RelationshipRef;
import dev.weft.engine.value.TemporalWords;

import org.jspecify.annotations.Nullable;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.List;

/// One value for each row of a batch. Its arrays grow on demand and are reused from batch to batch.
///
/// There are two ways to fill it. A kernel that knows the kind calls [#start] and writes the words. Other code calls
/// [#clear] and appends, and the column takes the kind of its values, or [ColumnKind#OBJECT] if they differ.
///
/// The word of a null row is 0. The arrays may be longer than [#size].
public final class Column {
    /// The most rows that an operator puts in a batch. A column itself may hold more. Tests make it tiny, so that a few
    /// rows cross many edges between batches.
    public static final int BATCH_ROWS = Integer.getInteger("weft.batch.rows", 1024);

    /// A word and a null flag.
    private static final int ROW_BYTES = Long.BYTES + 1;

    private static final long[] NO_WORDS = {};
    private static final boolean[] NO_NULLS = {};
    private static final @Nullable Object[] NO_OBJECTS = {};
    private static final byte[] NO_BYTES = new byte[Bytes.PADDING];

    private ColumnKind kind = ColumnKind.NULL;
    private int size;
    private long[] words = NO_WORDS;
    private long[] extraWords = NO_WORDS;
    private @Nullable Object[] objects = NO_OBJECTS;
    private boolean[] nulls = NO_NULLS;
    private boolean hasNulls;

    /// What the slices point into: either `ownBytes` or a borrowed array.
    private byte[] bytes = NO_BYTES;

    private byte[] ownBytes = NO_BYTES;
    private int ownBytesUsed;

    /// What the words of a column of unboxed lists point into: either `ownLists` or borrowed elements.
    private @Nullable ListElements lists;

    private @Nullable ListElements ownLists;
    private final @Nullable Holding holding;

    /// A column that no one is charged for: it has at most a batch of rows, and they are small or counted elsewhere.
    public Column() {
        holding = null;
    }

    /// A column that charges its arrays before they grow, and its boxed values as they are appended.
    public Column(WorkingMemory memory) {
        holding = new Holding(memory);
    }

    private Column(@Nullable Holding holding) {
        this.holding = holding;
    }

    public static Column of(@Nullable Object... values) {
        Column column = new Column();
        for (Object value : values) {
            column.append(value);
        }
        return column;
    }

    public ColumnKind kind() {
        return kind;
    }

    public int size() {
        return size;
    }

    public long[] words() {
        return words;
    }

    public long[] extraWords() {
        return extraWords;
    }

    /// The UTF-8 that a text column's slices point into, with [Bytes#PADDING] after the last one.
    public byte[] bytes() {
        return bytes;
    }

    /// Null, unless this is a column of [ColumnKind#OBJECT] whose values are all lists that have not been boxed. Each
    /// word is then a [Slice] of the rows of the result.
    public @Nullable Column elements() {
        return lists == null ? null : lists.values;
    }

    public boolean hasNulls() {
        return hasNulls;
    }

    public boolean isNull(int row) {
        return hasNulls && nulls[row];
    }

    public int nullCount() {
        int count = 0;
        for (int row = 0; hasNulls && row < size; row++) {
            count += nulls[row] ? 1 : 0;
        }
        return count;
    }

    /// Boxes a row's value.
    public @Nullable Object get(int row) {
        if (isNull(row)) {
            return null;
        }
        long word = words[row];
        return switch (kind) {
            case NULL -> null;
            case BOOLEAN -> word != 0;
            case INTEGER -> word;
            case FLOAT -> Double.longBitsToDouble(word);
            case TEXT -> new String(bytes, Slice.start(word), Slice.length(word), UTF_8);
            case DATE -> LocalDate.ofEpochDay(word);
            case LOCAL_DATE_TIME -> LocalDateTime.ofEpochSecond(word, (int) extraWords[row], ZoneOffset.UTC);
            case LOCAL_TIME -> LocalTime.ofNanoOfDay(word);
            case ZONED_TIME -> TemporalWords.zonedTime(word, extraWords[row]);
            case ZONED_DATE_TIME -> TemporalWords.zonedDateTime(word, extraWords[row]);
            case NODE -> new NodeRef((int) word);
            case RELATIONSHIP ->
                    new RelationshipRef(
                            Pair.low(word), Pair.high(word), Pair.high(extraWords[row]), Pair.low(extraWords[row]));
            case OBJECT -> lists == null ? objects[row] : lists.box(word);
        };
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

    public void setNull(int row) {
        if (nulls.length < words.length) {
            nulls = Arrays.copyOf(nulls, words.length);
        }
        hasNulls = true;
        nulls[row] = true;
        words[row] = 0;
    }

    /// Makes each row null that is null in `other`.
    public void setNullsOf(Column other) {
        for (int row = 0; other.hasNulls && row < size; row++) {
            if (other.nulls[row]) {
                setNull(row);
            }
        }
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
        lists = null;
        if (ownLists != null) {
            ownLists.clear();
        }
        if (holding != null) {
            holding.dropValues();
        }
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
        gatherWords(source.words, rows, count, words);
        if (kind.hasExtraWord()) {
            gatherWords(source.extraWords, rows, count, extraWords);
        }
        for (int i = 0; kind == ColumnKind.OBJECT && lists == null && i < count; i++) {
            objects[i] = source.objects[rows[i]];
        }
        for (int i = 0; source.hasNulls && i < count; i++) {
            if (source.nulls[rows[i]]) {
                setNull(i);
            }
        }
    }

    /// Makes this a copy of `source` that outlives it.
    public void copy(Column source) {
        clear();
        if (source.kind == ColumnKind.TEXT || source.kind == ColumnKind.OBJECT) {
            for (int row = 0; row < source.size; row++) {
                appendRow(source, row);
            }
            return;
        }
        System.arraycopy(source.words, 0, start(source.kind, source.size), 0, source.size);
        if (kind.hasExtraWord()) {
            System.arraycopy(source.extraWords, 0, extraWords, 0, size);
        }
        setNullsOf(source);
    }

    public void append(@Nullable Object value) {
        if (kind == ColumnKind.OBJECT && value != null) {
            appendBoxed(value);
            return;
        }
        switch (value) {
            case null -> appendNull();
            case Long integer -> appendWord(ColumnKind.INTEGER, integer);
            case String text -> appendString(text);
            case Double real -> appendWord(ColumnKind.FLOAT, Double.doubleToRawLongBits(real));
            case Boolean truth -> appendWord(ColumnKind.BOOLEAN, truth ? 1 : 0);
            case NodeRef node -> appendWord(ColumnKind.NODE, node.id());
            case RelationshipRef(int id, int type, int start, int end) ->
                    appendWords(ColumnKind.RELATIONSHIP, Pair.of(type, id), Pair.of(start, end));
            case Temporal time when ColumnKind.of(time) != ColumnKind.OBJECT ->
                    appendWords(ColumnKind.of(time), TemporalWords.word(time), TemporalWords.extraWord(time));
            default -> appendBoxed(value);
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
            Column one = new Column();
            one.appendWords(wordKind, word, extraWord);
            one.bytes = bytes;
            appendBoxed(requireNonNull(one.get(0)));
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
    public int reserveText(int length) {
        int at = ownBytesUsed;
        long needed = (long) at + length + Bytes.PADDING;
        if (needed > ownBytes.length) {
            ownBytes = Arrays.copyOf(ownBytes, charged(ownBytes.length, grown(ownBytes.length, needed), Byte.BYTES));
            bytes = ownBytes;
        }
        ownBytesUsed += length;
        return at;
    }

    /// Where to append the elements of a list, before [#appendList].
    public Column ownElements() {
        return ownLists().values;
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

    private boolean takesUnboxedLists() {
        return kind == ColumnKind.NULL || lists != null;
    }

    private ListElements ownLists() {
        if (ownLists == null) {
            ownLists = new ListElements(new Column(holding));
        }
        return ownLists;
    }

    private void appendString(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        int at = reserveText(utf8.length);
        System.arraycopy(utf8, 0, bytes, at, utf8.length);
        appendWord(ColumnKind.TEXT, Slice.of(at, utf8.length));
    }

    private void appendBoxed(Object value) {
        if (takesUnboxedLists() && value instanceof List<?> list && list.isEmpty()) {
            appendList(0, 0); // The [] of a CASE or a coalesce() is no reason to box the other lists.
            return;
        }
        if (kind != ColumnKind.OBJECT || lists != null) {
            if (objects.length < words.length) {
                objects = new Object[words.length];
            }
            for (int row = 0; row < size; row++) {
                objects[row] = charged(get(row));
            }
            kind = ColumnKind.OBJECT;
            lists = null;
        }
        reserve(size + 1);
        objects[size++] = charged(value);
    }

    private void reserve(int rows) {
        if (words.length < rows) {
            words = Arrays.copyOf(words, charged(words.length, grown(words.length, rows), ROW_BYTES));
        }
        if (hasNulls && nulls.length < words.length) {
            nulls = Arrays.copyOf(nulls, words.length);
        }
        if (kind.hasExtraWord() && extraWords.length < words.length) {
            extraWords = Arrays.copyOf(extraWords, charged(extraWords.length, words.length, Long.BYTES));
        }
        if (kind == ColumnKind.OBJECT && objects.length < words.length) {
            objects = Arrays.copyOf(objects, words.length);
        }
    }

    private int charged(int capacity, int newCapacity, int bytesEach) {
        if (holding != null) {
            holding.grow((long) (newCapacity - capacity) * bytesEach);
        }
        return newCapacity;
    }

    private @Nullable Object charged(@Nullable Object value) {
        if (holding != null) {
            holding.addValue(value);
        }
        return value;
    }

    private static int grown(int capacity, long needed) {
        int most = Integer.MAX_VALUE - Bytes.PADDING;
        if (needed > most) {
            throw new WeftException(
                    ErrorCode.MEMORY_LIMIT, "One column of rows needs over 2 GB of memory. Work on less at a time.");
        }
        return (int) Math.min(most, Math.max(needed, 2L * capacity));
    }

    private static void gatherWords(long[] from, int[] rows, int count, long[] to) {
        for (int i = 0; i < count; i++) {
            to[i] = from[rows[i]];
        }
    }
}

package dev.weft.engine.spool;

import dev.weft.engine.bytes.Bytes;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Slice;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import java.util.Arrays;

/// The typed columns of one batch, packed one after another.
///
/// ```
/// column   | kind: 1 | words | extra words, if the kind has them | has nulls: 1 | if so, 1 for each row |
/// text     | kind: 1 | words (the lengths) | the UTF-8, end to end  | has nulls: 1 | if so, 1 for each row |
/// object   | kind: 1 |
/// null     | kind: 1 |
/// words    | least: 8 | width: 1 | each word less the least, in `width` bytes |
/// ```
///
/// So ids take three bytes or four, and a column with one value throughout takes none.
final class Frame {
    private static final ColumnKind[] KINDS = ColumnKind.values();
    private static final int MOST_BYTES = Integer.MAX_VALUE - 2 * Bytes.PADDING;

    private byte[] bytes = {};
    private int position;
    private long[] lengths = {};

    byte[] bytes() {
        return bytes;
    }

    int position() {
        return position;
    }

    /// Goes back to the start, with room for `length` bytes.
    void restart(int length) {
        position = 0;
        reserve(length);
    }

    /// Writes only the kind of a column of objects, or of nulls.
    @SuppressWarnings("EnumOrdinal") // A frame never leaves the process.
    void write(Column column, int rows) {
        reserve(1);
        bytes[position++] = (byte) column.kind().ordinal();
        if (column.kind() == ColumnKind.OBJECT || column.kind() == ColumnKind.NULL) {
            return;
        }
        if (column.kind() == ColumnKind.TEXT) {
            writeText(column, rows);
        } else {
            writeWords(column.words(), rows);
        }
        if (column.kind().hasExtraWord()) {
            writeWords(column.extraWords(), rows);
        }
        writeNulls(column, rows);
    }

    /// False for a column of objects. Text is left in this frame, and `into` borrows it.
    boolean read(Column into, int rows) {
        ColumnKind kind = KINDS[bytes[position++]];
        if (kind == ColumnKind.OBJECT) {
            return false;
        }
        if (kind == ColumnKind.NULL) {
            into.fill(null, rows);
            return true;
        }
        if (kind == ColumnKind.TEXT) {
            readText(into.startText(bytes, rows), rows);
        } else {
            readWords(into.start(kind, rows), rows);
        }
        if (kind.hasExtraWord()) {
            readWords(into.extraWords(), rows);
        }
        readNulls(into, rows);
        return true;
    }

    private void writeWords(long[] words, int rows) {
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int row = 0; row < rows; row++) {
            least = Math.min(least, words[row]);
            greatest = Math.max(greatest, words[row]);
        }
        int width = Long.BYTES - Long.numberOfLeadingZeros(greatest - least) / Byte.SIZE;
        reserve(Long.BYTES + 1 + (long) rows * width);
        Bytes.putWord(bytes, position, least);
        position += Long.BYTES;
        bytes[position++] = (byte) width;
        for (int row = 0; row < rows; row++) {
            Bytes.putWord(bytes, position + row * width, words[row] - least);
        }
        position += rows * width;
    }

    private void readWords(long[] words, int rows) {
        long least = Bytes.word(bytes, position);
        position += Long.BYTES;
        int width = bytes[position++];
        long mask = width == Long.BYTES ? -1 : Bytes.firstBytes(-1, width);
        for (int row = 0; row < rows; row++) {
            words[row] = least + (Bytes.word(bytes, position + row * width) & mask);
        }
        position += rows * width;
    }

    private void writeText(Column column, int rows) {
        if (lengths.length < rows) {
            lengths = new long[rows];
        }
        long[] slices = column.words();
        long total = 0;
        for (int row = 0; row < rows; row++) {
            lengths[row] = Slice.length(slices[row]);
            total += lengths[row];
        }
        writeWords(lengths, rows);
        reserve(total);
        for (int row = 0; row < rows; row++) {
            int length = Slice.length(slices[row]);
            Bytes.copyLoosely(column.bytes(), Slice.start(slices[row]), bytes, position, length);
            position += length;
        }
    }

    private void readText(long[] slices, int rows) {
        readWords(slices, rows);
        for (int row = 0; row < rows; row++) {
            int length = (int) slices[row];
            slices[row] = Slice.of(position, length);
            position += length;
        }
    }

    private void writeNulls(Column column, int rows) {
        reserve(1L + rows);
        bytes[position++] = (byte) (column.hasNulls() ? 1 : 0);
        for (int row = 0; column.hasNulls() && row < rows; row++) {
            bytes[position++] = (byte) (column.isNull(row) ? 1 : 0);
        }
    }

    private void readNulls(Column into, int rows) {
        boolean hasNulls = bytes[position++] != 0;
        for (int row = 0; hasNulls && row < rows; row++) {
            if (bytes[position++] != 0) {
                into.setNull(row);
            }
        }
    }

    private void reserve(long more) {
        long needed = position + more + Bytes.PADDING;
        if (needed > MOST_BYTES) {
            throw new WeftException(
                    ErrorCode.MEMORY_LIMIT,
                    "One batch of waiting rows needs over 2 GB of memory. Carry less text from clause to clause.");
        }
        if (needed > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.clamp(2L * bytes.length, (int) needed, MOST_BYTES));
        }
    }
}

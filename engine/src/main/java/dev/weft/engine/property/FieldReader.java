package dev.weft.engine.property;

import dev.weft.engine.bytes.Bytes;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.Slice;
import dev.weft.engine.memory.Memory;
import dev.weft.engine.record.Records;

import java.util.Arrays;

/// Reads one field from a run of records that share a shape, with a loop for each encoding.
final class FieldReader {
    private static final int ROWS_PER_SHARED_TEXT = 2;

    private FieldReader() {}

    /// Fills the rows from `from` up to `to` of `out`, which has the field's kind. The field is not tagged.
    static void read(PropertyStore store, Shape shape, int field, Records records, int from, int to, Column out) {
        Field read = shape.fields[field];
        long[] words = out.words();
        if (read.encoding().isNumber()) {
            readNumbers(shape, field, records, from, to, words);
        }
        switch (read.encoding()) {
            case SECONDS -> Arrays.fill(out.extraWords(), from, to, 0);
            case NANOS -> splitNanos(words, out.extraWords(), from, to);
            case CODE -> readCoded(store.dictionary(read.key()), shape, field, records, from, to, out);
            case FIXED_TEXT -> readFixedTexts(shape, field, records, from, to, out);
            case TEXT -> readTexts(shape, field, records.values, from, to, out);
            default -> {}
        }
        for (int row = from; read.nullable() && row < to; row++) {
            if (shape.isAbsent(field, records.headers[row], records.values[row])) {
                out.setNull(row);
            }
        }
    }

    private static void readNumbers(Shape shape, int field, Records records, int from, int to, long[] words) {
        int offset = shape.offsets[field];
        int width = shape.fields[field].width();
        int unused = Long.SIZE - width * Byte.SIZE;
        if (!shape.inline) {
            readBuffered(records.values, offset, unused, from, to, words);
        } else if (offset + width <= Long.BYTES) {
            readInline(records.values, unused - offset * Byte.SIZE, unused, from, to, words);
        } else {
            for (int row = from; row < to; row++) {
                words[row] = shape.number(field, records.headers[row], records.values[row]);
            }
        }
    }

    private static void readInline(long[] values, int above, int unused, int from, int to, long[] words) {
        for (int row = from; row < to; row++) {
            words[row] = values[row] << above >> unused;
        }
    }

    private static void readBuffered(long[] buffers, int offset, int unused, int from, int to, long[] words) {
        for (int row = from; row < to; row++) {
            words[row] = Memory.getLongLoosely(buffers[row] + offset) << unused >> unused;
        }
    }

    private static void splitNanos(long[] seconds, long[] nanos, int from, int to) {
        for (int row = from; row < to; row++) {
            nanos[row] = Math.floorMod(seconds[row], Encoding.NANOS_PER_SECOND);
            seconds[row] = Math.floorDiv(seconds[row], Encoding.NANOS_PER_SECOND);
        }
    }

    /// The words start as codes. A small dictionary is copied once, for the rows to share its slices.
    private static void readCoded(
            Dictionary dictionary, Shape shape, int field, Records records, int from, int to, Column out) {
        long[] words = out.words();
        long[] entries = dictionary.entries();
        if (entries.length <= (to - from) / ROWS_PER_SHARED_TEXT) {
            long[] slices = records.scratch(entries.length);
            System.arraycopy(entries, 0, slices, 0, entries.length);
            copyEntries(slices, 0, entries.length, out);
            for (int row = from; row < to; row++) {
                words[row] = slices[(int) words[row] & (entries.length - 1)]; // The code of an absent row is junk.
            }
            return;
        }
        for (int row = from; row < to; row++) {
            words[row] =
                    shape.isAbsent(field, records.headers[row], records.values[row]) ? 0 : entries[(int) words[row]];
        }
        copyEntries(words, from, to, out);
    }

    /// Turns entries of a dictionary into slices of `out`.
    private static void copyEntries(long[] words, int from, int to, Column out) {
        long total = 0;
        for (int row = from; row < to; row++) {
            total += Dictionary.length(words[row]);
        }
        int at = out.reserveText(total);
        byte[] bytes = out.bytes();
        for (int row = from; row < to; row++) {
            int length = Dictionary.length(words[row]);
            StoredText.copy(Dictionary.address(words[row]), length, bytes, at);
            words[row] = Slice.of(at, length);
            at += length;
        }
    }

    private static void readFixedTexts(Shape shape, int field, Records records, int from, int to, Column out) {
        int offset = shape.offsets[field];
        int length = shape.fields[field].width();
        int at = out.reserveText((long) length * (to - from));
        long[] slices = out.words();
        byte[] bytes = out.bytes();
        if (length > Long.BYTES) {
            fetch(records.values, offset, offset + length - Long.BYTES, from, to, slices);
        }
        for (int row = from; row < to; row++, at += length) {
            if (length <= Long.BYTES) {
                Bytes.putWord(
                        bytes, at, length == 0 ? 0 : shape.bytesAt(offset, records.headers[row], records.values[row]));
            } else {
                StoredText.copy(records.values[row] + offset, length, bytes, at);
            }
            slices[row] = Slice.of(at, length);
        }
    }

    /// Brings both ends of each text into the cache, in a loop so short that many misses overlap.
    private static void fetch(long[] buffers, int first, int last, int from, int to, long[] sink) {
        for (int row = from; row < to; row++) {
            sink[row] = Memory.getLongLoosely(buffers[row] + first) ^ Memory.getLongLoosely(buffers[row] + last);
        }
    }

    /// Finding every text before copying any lets the cache misses on the buffers overlap.
    private static void readTexts(Shape shape, int field, long[] buffers, int from, int to, Column out) {
        long[] slices = out.words();
        for (int row = from; row < to; row++) {
            int start = shape.start(field, buffers[row]);
            slices[row] = Slice.of(start, shape.end(field, buffers[row]) - start);
        }
        int at = out.reserveText(Slice.totalLength(slices, from, to));
        byte[] bytes = out.bytes();
        for (int row = from; row < to; row++) {
            int length = Slice.length(slices[row]);
            StoredText.copy(buffers[row] + Slice.start(slices[row]), length, bytes, at);
            slices[row] = Slice.of(at, length);
            at += length;
        }
    }
}

package dev.weft.engine.substring;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Slice;

import java.util.Arrays;

/// The hashes of each three neighbouring bytes of some texts, whose ends count as one more byte. Scratch space.
public final class Trigrams {
    /// No UTF-8 has this byte.
    private static final int END = 0xFF;

    private static final long SPREAD = 0x9E3779B97F4A7C15L;

    /// Those of a part that is looked for. More would rule out no more.
    private static final int MOST_SOUGHT = 1024;

    long[] hashes = {};
    int size;

    private final Column unboxed = new Column();

    /// Adds those that every text has which contains the value of a row, or with `atEnd`, ends with it.
    public void require(Column part, boolean atEnd) {
        int before = size;
        add(part, 0, atEnd);
        size = Math.min(size, before + MOST_SOUGHT);
    }

    /// Whether they rule nothing out, as for a part of two bytes.
    public boolean isEmpty() {
        return size == 0;
    }

    /// Starts over with those of a row, which has none unless it is a text.
    void read(Column values, int row) {
        size = 0;
        add(values, row, true);
    }

    private void add(Column values, int row, boolean withEnd) {
        if (values.kind() == ColumnKind.OBJECT && values.get(row) instanceof String text) {
            unboxed.clear();
            unboxed.append(text);
            add(unboxed.bytes(), unboxed.words()[0], withEnd);
        } else if (values.kind() == ColumnKind.TEXT) {
            add(values.bytes(), values.words()[row], withEnd);
        }
    }

    private void add(byte[] utf8, long slice, boolean withEnd) {
        int start = Slice.start(slice);
        int length = Slice.length(slice);
        if (hashes.length < size + length) {
            hashes = Arrays.copyOf(hashes, Math.max(size + length, 2 * hashes.length));
        }
        for (int at = 0, last = 0; at < length + (withEnd ? 1 : 0); at++) {
            last = (last << Byte.SIZE | (at < length ? utf8[start + at] & 0xFF : END)) & 0xFF_FFFF;
            if (at >= 2) {
                hashes[size++] = last * SPREAD;
            }
        }
    }
}

package dev.weft.engine.substring;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.Slice;

import org.agrona.collections.LongArrayList;

/// The trigrams that a search asks for. A trigram is three neighbouring bytes of a text, whose end counts as one more.
public final class Trigrams {
    /// No UTF-8 has this byte.
    private static final int END = 0xFF;

    private static final long SPREAD = 0x9E3779B97F4A7C15L;

    /// Of one part. More would rule out no more.
    private static final int MOST_SOUGHT = 1024;

    final LongArrayList hashes = new LongArrayList();

    /// Adds those that every text has which contains the value of a row, or with `atEnd`, ends with it.
    public void require(Column part, boolean atEnd) {
        if (part.get(0) instanceof String value) {
            Column text = Column.of(value);
            long slice = text.words()[0];
            for (int at = 0; at < Math.min(count(slice) - (atEnd ? 0 : 1), MOST_SOUGHT); at++) {
                hashes.addLong(hash(text.bytes(), slice, at));
            }
        }
    }

    /// Whether they rule nothing out, as for a part of two bytes.
    public boolean isEmpty() {
        return hashes.isEmpty();
    }

    /// How many a text has.
    static int count(long slice) {
        return Math.max(0, Slice.length(slice) - 1);
    }

    /// Of the one that starts so many bytes into a text.
    static long hash(byte[] utf8, long slice, int at) {
        int first = Slice.start(slice) + at;
        int third = at + 2 < Slice.length(slice) ? utf8[first + 2] & 0xFF : END;
        return ((utf8[first] & 0xFF) << Short.SIZE | (utf8[first + 1] & 0xFF) << Byte.SIZE | third) * SPREAD;
    }
}

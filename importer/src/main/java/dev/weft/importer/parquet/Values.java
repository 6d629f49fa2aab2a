package dev.weft.importer.parquet;

import dev.weft.engine.bytes.Bytes;
import dev.weft.engine.column.Slice;

/// Some values of one leaf of the schema, with their levels. The arrays are reused, so they may be longer.
///
/// Every value is a word: an integer, 0 or 1, the bits of a `double`, or a [Slice] of [#bytes]. A null's is 0.
final class Values {
    long[] words = {};

    /// With [Bytes#PADDING] after the last value.
    byte[] bytes = {};

    int[] definitions = {};
    int[] repetitions = {};

    /// Room for a page's values before they become words.
    int[] integers = {};

    /// How many of a page's values are not null.
    int stored;

    /// Each of these returns an array with room, whose contents may be lost.
    static long[] grown(long[] array, int count) {
        return array.length >= count ? array : new long[roomFor(count)];
    }

    static int[] grown(int[] array, int count) {
        return array.length >= count ? array : new int[roomFor(count)];
    }

    static byte[] grown(byte[] array, long count) {
        return array.length >= count + Bytes.PADDING ? array : new byte[roomFor(count + Bytes.PADDING)];
    }

    /// The next page is often a little larger.
    private static int roomFor(long count) {
        return Math.toIntExact(count + count / 8);
    }
}

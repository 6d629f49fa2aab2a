package dev.weft.importer.csv;

import static dev.weft.importer.csv.BlockMasks.BLOCK_BYTES;

import org.agrona.collections.IntArrayList;

import java.util.Arrays;

/// Takes what lies inside quotes out of a chunk's marks, 64 bytes at a time.
///
/// It counts quotes, which is right as long as each one opens a field, closes one, or is doubled inside one. It checks
/// that as it goes. Any other chunk is [#isIrregular], and for [QuotedRecords] to read.
final class QuoteMasks {
    private final BlockMasks quoteBits = new BlockMasks();

    /// The place of the first quote of each pair that stands for one.
    private final IntArrayList doubled = new IntArrayList();

    // What one block leaves to the next.
    private long inside;
    private long lastSeparators;
    private long lastClosings;
    private long misplaced;

    void start() {
        doubled.clear();
        inside = 0;
        lastSeparators = Long.MIN_VALUE;
        lastClosings = 0;
        misplaced = 0;
    }

    /// For the next window of the chunk. `separators` are its delimiters and its line breaks.
    void clearInside(byte[] bytes, int start, int blocks, byte quote, long[] separators) {
        quoteBits.findCharacter(bytes, start, blocks, quote);
        for (int block = 0; block < blocks; block++) {
            long quotes = quoteBits.of(block);
            inside = runningParity(quotes) ^ inside >> 63;
            long outside = separators[block] & ~inside;
            long closings = quotes & ~inside;
            long afterClosings = closings << 1 | lastClosings >>> 63;
            long afterSeparators = outside << 1 | lastSeparators >>> 63;
            misplaced |= (quotes & inside & ~(afterSeparators | afterClosings)) | (afterClosings & ~(outside | quotes));
            for (long seconds = quotes & afterClosings; seconds != 0; seconds &= seconds - 1) {
                doubled.addInt(start + block * BLOCK_BYTES + Long.numberOfTrailingZeros(seconds) - 1);
            }
            separators[block] = outside;
            lastSeparators = outside;
            lastClosings = closings;
        }
    }

    /// Of the whole chunk.
    boolean isIrregular() {
        return misplaced != 0 || inside < 0;
    }

    /// Makes each doubled quote one. The field's closing quote moves up, and [Marks#FILLER] takes the room after it.
    void undouble(byte[] bytes, int[] places, Dialect dialect) {
        int mark = 0;
        for (int i = 0; i < doubled.size(); i++) {
            int pair = doubled.getInt(i);
            if (pair > places[mark]) {
                while (places[mark] < pair) {
                    mark++;
                }
                int closing = dialect.unescape(bytes, pair, places[mark] - 1);
                bytes[closing] = dialect.quote;
                Arrays.fill(bytes, closing + 1, places[mark], Marks.FILLER);
            }
        }
    }

    long bytesHeld() {
        return (long) Integer.BYTES * doubled.capacity();
    }

    /// Sets each bit that has an odd number of set bits at or below it.
    private static long runningParity(long bits) {
        long parity = bits ^ bits << 1;
        parity ^= parity << 2;
        parity ^= parity << 4;
        parity ^= parity << 8;
        parity ^= parity << 16;
        return parity ^ parity << 32;
    }
}

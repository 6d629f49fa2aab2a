package dev.weft.importer.csv;

import static dev.weft.importer.csv.BlockMasks.BLOCK_BYTES;
import static dev.weft.importer.csv.BlockMasks.WINDOW_BLOCKS;

import java.util.Arrays;

/// Every place in a chunk where a field may end: each line break, and each first byte of the delimiter.
///
/// Bytes become bits, 64 to a block, and bits become places. Neither step has a branch that depends on the text.
final class Marks {
    /// No UTF-8 has this byte, so it is never a mark or a quote.
    static final byte FILLER = (byte) 0xFF;

    /// In order, after a first entry for the place before the chunk.
    int[] places = new int[1];

    /// The indexes in [#places] of that first entry and of the line breaks.
    int[] breaks = new int[1];

    int breakCount;

    private final BlockMasks delimiterBits = new BlockMasks();
    private final BlockMasks breakBits = new BlockMasks();

    private final long[] separators = new long[WINDOW_BLOCKS];
    private final QuoteMasks quotes = new QuoteMasks();

    /// Returns whether every mark does end a field, so that [PlainRecords] can read the chunk.
    boolean find(Chunk chunk, Dialect dialect) {
        boolean hasQuotes = chunk.lastQuote != ByteSearch.NONE;
        if (hasQuotes && dialect.delimiter.length == 1 && dialect.escape == dialect.quote) {
            quotes.start();
            list(chunk, dialect, true);
            if (!quotes.isIrregular()) {
                quotes.undouble(chunk.bytes, places, dialect);
                return true;
            }
        }
        list(chunk, dialect, false);
        return !hasQuotes && dialect.delimiter.length == 1;
    }

    long bytesHeld() {
        return Integer.BYTES * ((long) places.length + breaks.length) + quotes.bytesHeld();
    }

    private void list(Chunk chunk, Dialect dialect, boolean outsideQuotes) {
        Arrays.fill(chunk.bytes, chunk.end, chunk.end + BLOCK_BYTES, FILLER);
        places[0] = chunk.start - 1;
        int count = 1;
        breakCount = 1;
        for (int at = chunk.start; at < chunk.end; at += WINDOW_BLOCKS * BLOCK_BYTES) {
            int blocks = Math.min(WINDOW_BLOCKS, Math.ceilDiv(chunk.end - at, BLOCK_BYTES));
            places = withRoom(places, count + blocks * BLOCK_BYTES);
            breaks = withRoom(breaks, breakCount + blocks * BLOCK_BYTES);
            delimiterBits.findCharacter(chunk.bytes, at, blocks, dialect.delimiter[0]);
            breakBits.findLineBreaks(chunk.bytes, at, blocks);
            join(blocks);
            if (outsideQuotes) {
                quotes.clearInside(chunk.bytes, at, blocks, dialect.quote, separators);
            }
            breakCount = addBreaks(blocks, count);
            count = addPlaces(blocks, at, count);
        }
    }

    private void join(int blocks) {
        for (int block = 0; block < blocks; block++) {
            separators[block] = delimiterBits.of(block) | breakBits.of(block);
        }
    }

    private static int[] withRoom(int[] array, int length) {
        return array.length >= length ? array : Arrays.copyOf(array, Math.max(length, 2 * array.length));
    }

    /// Each block writes as many places as the fullest block so far, and the next block overwrites the surplus. That
    /// costs less than the mispredicted end of a loop that stops at each block's own count.
    private int addPlaces(int blocks, int start, int firstFree) {
        int count = firstFree;
        int most = 0;
        for (int block = 0; block < blocks; block++) {
            long left = separators[block];
            int base = start + block * BLOCK_BYTES;
            int found = Long.bitCount(left);
            most = Math.max(most, found);
            for (int at = count; at < count + most; at += 4) {
                places[at] = base + Long.numberOfTrailingZeros(left);
                left &= left - 1;
                places[at + 1] = base + Long.numberOfTrailingZeros(left);
                left &= left - 1;
                places[at + 2] = base + Long.numberOfTrailingZeros(left);
                left &= left - 1;
                places[at + 3] = base + Long.numberOfTrailingZeros(left);
                left &= left - 1;
            }
            count += found;
        }
        return count;
    }

    /// Like [#addPlaces], but writes how many marks come before each line break.
    private int addBreaks(int blocks, int marksBefore) {
        int count = breakCount;
        int base = marksBefore;
        int most = 0;
        for (int block = 0; block < blocks; block++) {
            long marks = separators[block];
            long left = breakBits.of(block) & marks;
            int found = Long.bitCount(left);
            most = Math.max(most, found);
            for (int at = count; at < count + most; at += 2) {
                breaks[at] = base + Long.bitCount(marks & (~left & (left - 1)));
                left &= left - 1;
                breaks[at + 1] = base + Long.bitCount(marks & (~left & (left - 1)));
                left &= left - 1;
            }
            count += found;
            base += Long.bitCount(marks);
        }
        return count;
    }
}

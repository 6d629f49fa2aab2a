package dev.weft.importer.csv;

import dev.weft.engine.bytes.Bytes;
import dev.weft.engine.error.WeftException;
import dev.weft.importer.source.TextFile;
import dev.weft.importer.source.TextInput;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/// One thread's piece of a file: whole records, the last of which ends with a line break.
///
/// ```
///             start                                            end
/// +-----------+--------------------+---------------------------+-------------------+-------+
/// | room left | left over from the | this block's share        | left over for the | slack |
/// |           | block before       |                           | block after       |       |
/// +-----------+--------------------+---------------------------+-------------------+-------+
///                                  |<------------- the block, as read ------------>|
/// ```
final class Chunk {
    static final long UNCOUNTED = 0;

    /// For a final line break, and for loops that run past the end.
    private static final int SLACK = 1 + BlockMasks.BLOCK_BYTES + Bytes.PADDING;

    /// The room in front, as a fraction of the block. A longer leftover makes the block move.
    private static final int BLOCKS_PER_ROOM = 32;

    byte[] bytes = new byte[SLACK];
    int start;
    int end;

    /// The place of the last quote read, which may be past the end, or [ByteSearch#NONE].
    int lastQuote;

    /// What stops the file from being read beyond this chunk.
    @Nullable WeftException failure;

    /// Which block of the file this is, and what the [Splitter] has made of it.
    long number;

    Splitter.Outcome outcome = Splitter.Outcome.PAST_THE_END;

    private ByteBuffer view = ByteBuffer.wrap(bytes);

    /// Where `bytes[0]` would be in the file.
    private long origin;

    private long firstLine;
    private int[] lineEnds = {};
    private int lineEndCount;

    /// See [TextFile] for what a position is.
    long positionOf(int place) {
        if (firstLine == UNCOUNTED) {
            return offsetOf(place);
        }
        int found = Arrays.binarySearch(lineEnds, 0, lineEndCount, place);
        return firstLine + (found < 0 ? -found - 1 : found);
    }

    /// Notes where the lines end, unless `line`, that of the start, is [#UNCOUNTED]. Removing escapes would blur that.
    void countLines(long line, byte before) {
        firstLine = line;
        lineEndCount = 0;
        byte previous = before;
        for (int at = start; line != UNCOUNTED && at < end; previous = bytes[at++]) {
            if (TextFile.endsLine(previous, bytes[at])) {
                if (lineEndCount == lineEnds.length) {
                    lineEnds = Arrays.copyOf(lineEnds, 2 * lineEndCount + 64);
                }
                lineEnds[lineEndCount++] = at;
            }
        }
    }

    long bytesHeld() {
        return bytes.length + (long) Integer.BYTES * lineEnds.length;
    }

    long offsetOf(int place) {
        return origin + place;
    }

    void read(TextInput input, long offset, int length, byte quote) throws IOException {
        start = length / BLOCKS_PER_ROOM;
        origin = offset - start;
        reserve(start + length);
        input.read(offset, view.limit(start + length).position(start));
        end = view.position();
        lastQuote = ByteSearch.last(bytes, start, end, quote);
    }

    void prepend(byte[] leftover, int length, byte quote) {
        int shift = length - start;
        if (shift > 0) {
            reserve(end + shift);
            System.arraycopy(bytes, start, bytes, length, end - start);
            start += shift;
            end += shift;
            origin -= shift;
            lastQuote += lastQuote == ByteSearch.NONE ? 0 : shift;
        }
        start -= length;
        System.arraycopy(leftover, 0, bytes, start, length);
        if (lastQuote == ByteSearch.NONE) {
            lastQuote = ByteSearch.last(bytes, start, start + length, quote);
        }
    }

    void endLastLine() {
        if (end > start && !Dialect.isLineBreak(bytes[end - 1])) {
            bytes[end++] = '\n';
        }
    }

    /// Gives up the records from `place` on, which are then reported as `cause`.
    void failFrom(int place, WeftException cause) {
        end = place;
        failure = cause;
    }

    private void reserve(int length) {
        if (bytes.length < length + SLACK) {
            bytes = Arrays.copyOf(bytes, Math.max(length + SLACK, bytes.length + bytes.length / 2));
            view = ByteBuffer.wrap(bytes);
        }
    }
}

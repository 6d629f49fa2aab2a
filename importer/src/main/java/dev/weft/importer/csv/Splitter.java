package dev.weft.importer.csv;

import dev.weft.engine.error.WeftException;
import dev.weft.importer.source.TextFile;
import dev.weft.importer.source.TextInput;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/// Shares a file out among threads, as numbered chunks of whole records.
///
/// Each thread reads a block of its own and looks for quotes in it, at the same time as the others. What is left to do
/// in file order is to *cut* the block: to put the unfinished record of the block before in front of it, and to leave
/// its own for the next. That costs about as much as copying one record. A thread cuts every block that is ready, not
/// only its own, so the order never waits for a thread to wake up. Only a file that must be unpacked or decoded is also
/// read in order.
final class Splitter implements AutoCloseable {
    /// An unclosed quote would otherwise pull the rest of the file into memory.
    static final int MOST_RECORD_BYTES = 32 << 20;

    /// A file of middling size is cut into smaller blocks, but none smaller than this, so that threads get even shares.
    static final int LEAST_SHARED_BLOCK_BYTES = 64 * 1024;

    private static final int LEAST_BLOCKS = 8;

    enum Outcome {
        UNCUT,
        CUT,
        PAST_THE_END
    }

    private final TextFile file;
    private final TextInput input;
    private final Dialect dialect;
    private final long firstOffset;
    private final int blockBytes;
    private final AtomicLong claimed = new AtomicLong();
    private volatile boolean finished;

    /// The number of the next block to cut, and the later ones that have been read.
    private long turn;

    private final List<Chunk> uncut = new ArrayList<>();

    private byte[] leftover = {};
    private int leftoverLength;

    /// The line that the leftover starts on, if lines are counted, and the byte before it.
    private long line;

    private byte previous;

    /// A long record is searched for its end only each time it has doubled, which keeps the work linear.
    private int nextSearchLength;

    Splitter(TextFile file, Dialect dialect, long firstOffset, int blockBytes, boolean toEnd) {
        this.file = file;
        this.dialect = dialect;
        this.firstOffset = firstOffset;
        line = file.isRepeatable() ? Chunk.UNCOUNTED : file.countLinesTo(firstOffset);
        try {
            input = toEnd ? file.openToEnd() : file.open();
        } catch (IOException e) {
            throw file.unreadable(e);
        }
        long length = file.sizeOnDisk() - firstOffset + 1;
        long share = Math.max(Math.ceilDiv(length, LEAST_BLOCKS), LEAST_SHARED_BLOCK_BYTES);
        this.blockBytes = input.isRandomAccess() ? Math.clamp(Math.min(length, share), 1, blockBytes) : blockBytes;
    }

    boolean hasMore() {
        return !finished;
    }

    /// The number of the next block, which the caller must [#fill] a chunk with.
    long reserve() {
        return claimed.getAndIncrement();
    }

    /// Fills `chunk`, perhaps with no records. Returns false if the file has ended before.
    boolean fill(long number, Chunk chunk) {
        chunk.number = number;
        chunk.failure = null;
        chunk.outcome = Outcome.PAST_THE_END;
        try {
            if (!input.isRandomAccess()) {
                awaitTurn(number);
            }
            if (!finished) {
                read(number, chunk);
                chunk.outcome = Outcome.UNCUT;
            }
        } finally {
            cutWhatIsReady(chunk);
        }
        awaitTurn(number + 1);
        return chunk.outcome == Outcome.CUT;
    }

    @Override
    public void close() {
        finished = true;
        try {
            input.close();
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    private void read(long number, Chunk chunk) {
        try {
            chunk.read(input, firstOffset + number * blockBytes, blockBytes, dialect.quote);
        } catch (IOException e) {
            chunk.failFrom(chunk.start, file.unreadable(e));
        } catch (WeftException e) {
            chunk.failFrom(chunk.start, e);
        }
    }

    /// Makes whole records of a block. Returns whether another block follows.
    private boolean cut(Chunk chunk) {
        boolean last = chunk.end - chunk.start < blockBytes;
        if (!last && leftoverLength + blockBytes < nextSearchLength) {
            leave(chunk, chunk.start);
            return true;
        }
        chunk.prepend(leftover, leftoverLength, dialect.quote);
        chunk.countLines(line, previous);
        if (last) {
            chunk.endLastLine();
            return false;
        }
        int boundary = RecordBoundary.last(chunk.bytes, chunk.start, chunk.end, chunk.lastQuote, dialect);
        if (chunk.end - boundary > MOST_RECORD_BYTES) {
            chunk.failFrom(boundary, Faults.recordTooLong(file, chunk.positionOf(boundary)));
            return false;
        }
        if (line != Chunk.UNCOUNTED && boundary > chunk.start) {
            line = chunk.positionOf(boundary);
            previous = chunk.bytes[boundary - 1];
        }
        leftoverLength = 0;
        leave(chunk, boundary);
        nextSearchLength = Math.min(2 * leftoverLength, MOST_RECORD_BYTES);
        return true;
    }

    private void leave(Chunk chunk, int from) {
        int length = chunk.end - from;
        if (leftover.length < leftoverLength + length) {
            leftover = Arrays.copyOf(leftover, Math.max(leftoverLength + length, 2 * leftover.length));
        }
        System.arraycopy(chunk.bytes, from, leftover, leftoverLength, length);
        leftoverLength += length;
        chunk.end = from;
    }

    /// Outlasts an interrupt: the wait is for another thread's read, and the turns must not be skipped.
    private synchronized void awaitTurn(long number) {
        boolean interrupted = false;
        while (turn < number) {
            try {
                wait();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized void cutWhatIsReady(Chunk arriving) {
        uncut.add(arriving);
        try {
            for (Chunk next = takeNext(); next != null; next = takeNext()) {
                boolean wanted = !finished && next.outcome == Outcome.UNCUT;
                boolean more = wanted && next.failure == null && cut(next);
                next.outcome = wanted ? Outcome.CUT : Outcome.PAST_THE_END;
                if (!more) {
                    finished = true;
                }
                turn++;
            }
        } catch (RuntimeException | Error failure) {
            finished = true;
            turn = Long.MAX_VALUE; // No one is left waiting.
            throw failure;
        } finally {
            notifyAll();
        }
    }

    private @Nullable Chunk takeNext() {
        for (int i = 0; i < uncut.size(); i++) {
            if (uncut.get(i).number == turn) {
                return uncut.remove(i);
            }
        }
        return null;
    }
}

package dev.weft.cypher.load;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.MorselSource;
import dev.weft.engine.error.WeftException;

import org.jspecify.annotations.Nullable;

/// One thread's share of a [FileQueue].
final class FileShare implements MorselSource {
    private final FileQueue queue;
    private final Batch incomingRow;
    private final int[] selection = new int[1];
    private @Nullable WeftException failure;

    /// The morsel is either this whole file, until it is opened, or else `reserved` of `file`, until it is read.
    private @Nullable String unopened;

    private long reserved = NONE;
    private long morsel;
    private boolean whole;
    private @Nullable OpenFile file;

    /// It outlives its file, as LIMIT rewinds while the last batch, which lies in its buffers, is still in use.
    private @Nullable FileSource reader;

    FileShare(FileQueue queue) {
        this.queue = queue;
        incomingRow = new Batch(queue.slots);
    }

    @Override
    public long claim() {
        failure = null;
        morsel = queue.assign(this);

        if (reserved != NONE) {
            requireNonNull(reader).read(reserved); // Now, as the chunks after it wait for its last record.
            reserved = NONE;
        }
        return morsel;
    }

    @Override
    public @Nullable Batch next() {
        if (failure != null) {
            throw failure;
        }
        if (unopened != null) {
            String address = unopened;
            unopened = null;
            use(queue.open(address, morsel));
        }
        if (file == null) {
            return null;
        }
        Batch rows = requireNonNull(reader).next();
        while (rows == null && whole && reader.claim() != NONE) {
            rows = reader.next();
        }
        if (rows == null && whole) {
            leaveFile();
        }
        return rows;
    }

    @Override
    public void rewind() {
        failure = null;
        unopened = null;
        leaveFile();
        queue.rewind();
    }

    @Override
    public void close() {
        leaveFile();
        closeReader();
        queue.stop();
    }

    void takeWhole(String address, Batch rows, int row) {
        leaveFile();
        select(rows, row);
        unopened = address;
        whole = true;
    }

    void takeChunk(OpenFile shared, Batch rows, int row) {
        if (!shared.equals(file) || reader == null) {
            select(rows, row);
            use(shared.retain());
        }
        reserved = shared.load.file.reserve();
        whole = false;
    }

    void takeFailure(WeftException cause) {
        failure = cause;
    }

    private void select(Batch rows, int row) {
        selection[0] = row;
        incomingRow.select(rows, selection, 1);
    }

    private void use(OpenFile next) {
        leaveFile();
        closeReader();
        file = next;
        reader = new FileSource(next.load, queue.slots, incomingRow);
    }

    private void leaveFile() {
        OpenFile open = file;
        file = null;
        if (open != null) {
            open.release();
        }
    }

    private void closeReader() {
        if (reader != null) {
            reader.close();
            reader = null;
        }
    }
}

package dev.weft.cypher.load;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.batch.MorselSource;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.bound.Step;
import dev.weft.engine.column.Column;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.heap.WorkingMemory;
import dev.weft.importer.csv.CsvFile;
import dev.weft.importer.source.ImportDirectory;

import org.jspecify.annotations.Nullable;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicInteger;

/// A LOAD CSV that follows other clauses: it reads a whole file for each incoming row, in order.
///
/// Once [#readAhead] has all the rows, threads can share the files. A small file is then one morsel, which its thread
/// opens by itself, and a large one is a morsel for each chunk.
public final class FileQueue implements AutoCloseable {
    private static final int MOST_ROWS_AHEAD = 1 << 16;

    /// Even of the smallest, so many files take longer to open than a second thread takes to start.
    private static final int FILES_WORTH_SHARING = 8;

    private record Incoming(Batch rows, Column urls) {}

    /// A file that is open for as long as the queue or any source uses it.
    private static final class OpenFile {
        final CsvLoad load;
        private final AtomicInteger users = new AtomicInteger(1);

        OpenFile(CsvLoad load) {
            this.load = load;
        }

        OpenFile retain() {
            users.incrementAndGet();
            return this;
        }

        void release() {
            if (users.decrementAndGet() == 0) {
                load.close();
            }
        }
    }

    private final Operator input;
    private final Evaluator url;
    private final Step.LoadCsv step;
    private final Loading loading;
    private final int slots;

    private final Queue<Incoming> ahead = new ArrayDeque<>(0);
    private @Nullable RuntimeException failureAhead;
    private boolean allAhead;
    private boolean splitsFiles;

    private @Nullable Incoming incoming;
    private int row;

    /// The file of that row, if it is being handed out in chunks.
    private @Nullable OpenFile split;

    private long morsels;
    private boolean closed;

    public FileQueue(Operator input, Evaluator url, Step.LoadCsv step, Loading loading, int slots) {
        this.input = input;
        this.url = url;
        this.step = step;
        this.loading = loading;
        this.slots = slots;
    }

    /// Takes the incoming rows now, unless they are very many. Returns whether to make a source for each of several
    /// threads. If not there must be just one: only the statement's own thread may run the input, or wait for a host.
    public boolean readAhead(WorkingMemory memory) {
        List<String> addresses = new ArrayList<>();
        try {
            while (!allAhead && addresses.size() < MOST_ROWS_AHEAD) {
                Incoming next = pull();
                allAhead = next == null;
                if (next != null) {
                    ahead.add(copy(next, memory));
                    for (int i = 0; i < next.rows().size(); i++) {
                        addresses.add(next.urls().get(i) instanceof String address ? address : "");
                    }
                }
            }
        } catch (WeftException failure) {
            failureAhead = failure; // A file before it may hold an earlier one.
        }
        boolean shared =
                allAhead
                        && addresses.stream().noneMatch(ImportDirectory::isRemote)
                        && (addresses.size() >= FILES_WORTH_SHARING || addresses.stream().anyMatch(this::isLarge));
        splitsFiles = shared && step.lineNumber() == null;
        return shared;
    }

    public MorselSource newSource() {
        return new Source();
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            forget();
            input.close();
        }
    }

    private boolean isLarge(String address) {
        return CsvFile.isLarge(loading.sources().sizeOnDisk(address));
    }

    private @Nullable Incoming pull() {
        Batch rows = input.next();
        return rows == null ? null : new Incoming(rows, url.evaluate(rows));
    }

    private Incoming copy(Incoming original, WorkingMemory memory) {
        Batch rows = new Batch(slots).reset(original.rows().size());
        for (int slot = 0; slot < slots; slot++) {
            if (original.rows().binds(slot)) {
                rows.put(slot, copy(original.rows().column(slot), memory));
            }
        }
        return new Incoming(rows, copy(original.urls(), memory));
    }

    private static Column copy(Column original, WorkingMemory memory) {
        Column copy = new Column(memory);
        copy.copy(original);
        return copy;
    }

    /// Gives a source the next morsel, which it has yet to read, or the failure to find one.
    private synchronized long assign(Source source) {
        try {
            if (split == null || !split.load.file.hasMore()) {
                releaseSplit();
                if (!nextRow()) {
                    return MorselSource.NONE;
                }
                String address = CsvLoad.urlOf(requireNonNull(incoming).urls().get(row));
                if (!splitsFiles || !isLarge(address)) {
                    source.takeWhole(address, incoming.rows(), row);
                    return morsels++;
                }
                split = new OpenFile(CsvLoad.open(address, step, loading));
            }
            source.takeChunk(split, requireNonNull(incoming).rows(), row);
        } catch (WeftException failure) {
            source.failure = failure;
        }
        return morsels++;
    }

    private boolean nextRow() {
        if (incoming != null && ++row < incoming.rows().size()) {
            return true;
        }
        row = 0;
        incoming = ahead.poll();
        if (incoming == null && failureAhead != null) {
            throw failureAhead;
        }
        if (incoming == null && !allAhead) {
            incoming = pull();
        }
        return incoming != null;
    }

    private synchronized void forget() {
        ahead.clear();
        incoming = null;
        releaseSplit();
    }

    private void releaseSplit() {
        OpenFile open = split;
        split = null;
        if (open != null) {
            open.release();
        }
    }

    /// One thread's share of the files.
    private final class Source implements MorselSource {
        private final Batch incomingRow = new Batch(slots);
        private final int[] selection = new int[1];
        private @Nullable WeftException failure;

        /// The morsel is either this whole file, until it is opened, or else `reserved` of `file`, until it is read.
        private @Nullable String unopened;

        private long reserved = NONE;
        private boolean whole;
        private @Nullable OpenFile file;

        /// It outlives its file, as LIMIT rewinds while the last batch, which lies in its buffers, is still in use.
        private @Nullable CsvSource reader;

        @Override
        public long claim() {
            failure = null;
            long morsel = assign(this);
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
                use(new OpenFile(CsvLoad.open(address, step, loading)));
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
            if (!allAhead) { // Otherwise the queue may be other threads' too, and is never fed again.
                forget();
                input.rewind();
            }
        }

        @Override
        public void close() {
            leaveFile();
            closeReader();
            FileQueue.this.close();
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

        private void select(Batch rows, int row) {
            selection[0] = row;
            incomingRow.select(rows, selection, 1);
        }

        private void use(OpenFile next) {
            leaveFile();
            closeReader();
            file = next;
            reader = new CsvSource(next.load, slots, incomingRow);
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
}

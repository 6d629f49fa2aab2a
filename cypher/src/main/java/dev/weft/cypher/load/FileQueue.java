package dev.weft.cypher.load;

import static java.util.Objects.requireNonNull;

import dev.weft.api.Notification;
import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.batch.MorselSource;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.bound.Step;
import dev.weft.engine.column.Column;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.heap.WorkingMemory;
import dev.weft.importer.csv.CsvFile;
import dev.weft.importer.source.FileFormat;
import dev.weft.importer.source.ImportDirectory;

import org.jspecify.annotations.Nullable;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.SortedMap;
import java.util.TreeMap;

/// A LOAD CSV that follows other clauses: it reads a whole file for each incoming row, in order.
///
/// Once [#readAhead] has all the rows, threads can share the files. A small file is then one morsel, which its thread
/// opens by itself, and a large one is a morsel for each chunk.
public final class FileQueue implements AutoCloseable {
    private static final int MOST_ROWS_AHEAD = 1 << 16;

    /// Even of the smallest, so many files take longer to open than a second thread takes to start.
    private static final int FILES_WORTH_SHARING = 8;

    private record Incoming(Batch rows, Column urls) {}

    private final Operator input;
    private final Evaluator url;
    private final Step.LoadCsv step;
    private final Loading loading;
    final int slots;

    private final Queue<Incoming> ahead = new ArrayDeque<>(0);
    private @Nullable RuntimeException failureAhead;
    private boolean allAhead;
    private boolean splitsFiles;

    private @Nullable Incoming incoming;
    private int row;

    /// The file of that row, if it is being handed out in chunks.
    private @Nullable OpenFile split;

    private final SortedMap<Long, List<Notification>> held = new TreeMap<>();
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
        splitsFiles = shared && step.lineNumber() == null && step.syntax().format() != FileFormat.JSON;
        return shared;
    }

    public MorselSource newSource() {
        return new FileShare(this);
    }

    @Override
    public synchronized void close() {
        stop();
        held.values().forEach(ofFile -> ofFile.forEach(loading.notifications()));
        held.clear();
    }

    /// Other threads' shares may still hold files, which have yet to report.
    synchronized void stop() {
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
    synchronized long assign(FileShare source) {
        try {
            if (split == null || !split.load.file.hasMore()) {
                releaseSplit();
                if (!nextRow()) {
                    return MorselSource.NONE;
                }
                String address = FileLoad.urlOf(requireNonNull(incoming).urls().get(row));
                if (!splitsFiles || !isLarge(address)) {
                    source.takeWhole(address, incoming.rows(), row);
                    return morsels++;
                }
                split = open(address, morsels);
            }
            source.takeChunk(split, requireNonNull(incoming).rows(), row);
        } catch (WeftException failure) {
            source.takeFailure(failure);
        }
        return morsels++;
    }

    /// Files that threads share close in any order, so what they have to say waits to be said in theirs.
    OpenFile open(String address, long morsel) {
        Loading own =
                allAhead
                        ? new Loading(
                                loading.sources(),
                                loading.reports(),
                                loading.cancellation(),
                                said -> hold(morsel, said),
                                loading.progress(),
                                loading.memory())
                        : loading;
        return new OpenFile(FileLoad.open(address, step, own));
    }

    private synchronized void hold(long morsel, Notification notification) {
        held.computeIfAbsent(morsel, _ -> new ArrayList<>()).add(notification);
    }

    /// A queue that has all its rows may be other threads' too, and is never fed again.
    void rewind() {
        if (!allAhead) {
            forget();
            input.rewind();
        }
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
}

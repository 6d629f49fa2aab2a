package dev.weft.engine.search;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.heap.Holding;
import dev.weft.engine.heap.WorkingMemory;
import dev.weft.engine.memory.Memory;
import dev.weft.engine.memory.MemoryUse;
import dev.weft.engine.memory.SlotArray;
import dev.weft.engine.mvcc.View;
import dev.weft.engine.schema.Rule;
import dev.weft.engine.schema.RuleKind;
import dev.weft.engine.work.Cancellation;

import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntConsumer;
import java.util.logging.Level;
import java.util.logging.Logger;

/// A Lucene index with a document for each of some entities. One thread at a time may update it, and any may read.
///
/// Lucene's writer does not outlive a failure, such as reaching the memory limit. So each round of updates ends in a
/// commit, which costs little in memory, and the next writer starts from there.
final class Segments implements AutoCloseable {
    /// A round holds a transaction open and others up, so it is short.
    private static final long ROUND_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private static final int IDS_PER_LANE = 512;
    private static final long MOST_BUFFERED_MB = 64;
    private static final int LIMIT_PER_BYTE_BUFFERED = 32;
    private static final int LIMIT_PER_BYTE_LEFT = 16;

    /// It would ask for an incubating module of the JDK. A logger keeps its level only while it is held.
    private static final Logger VECTORIZATION = Logger.getLogger("org.apache.lucene.internal.vectorization");

    static {
        VECTORIZATION.setLevel(Level.SEVERE);
    }

    final OffHeapDirectory directory;

    /// How many documents have been indexed or merged since this was last set.
    final AtomicLong work = new AtomicLong();

    private final Store store;
    private final Scope scope;
    private final Content content;
    private final Analyzer analyzer;
    private final MergeChoice merges;
    private final Runnable onMerged;

    /// By id, that of the writer's document, or 0 if it has none.
    private final SlotArray fingerprints;

    private volatile @Nullable IndexWriter writer;
    private @Nullable DirectoryReader published;

    /// Takes over the directory, which is empty or has a commit. After `onMerged`, an update publishes the merge.
    Segments(SearchIndex index, OffHeapDirectory directory, Runnable onMerged) {
        Rule rule = index.definition.rule();
        this.store = index.store;
        this.scope = index.scope;
        this.directory = directory;
        this.onMerged = onMerged;
        this.content = rule.kind() == RuleKind.VECTOR ? new VectorContent(rule) : new TextContent(rule);
        this.analyzer = content.newAnalyzer();
        this.merges = new MergeChoice(store, content);
        this.fingerprints = new SlotArray(store.memory().pool(MemoryUse.INDEXES), Long.BYTES);
    }

    /// Makes the documents of some of the `ids` what `view` sees, and takes those out. After a failure, it has none.
    void update(IdSet ids, View view, Cancellation cancellation) {
        IdSet done = new IdSet();
        try (WorkingMemory memory = new WorkingMemory(store.memory())) {
            IndexWriter open = openWriter();
            merges.pause(true);
            Round round = new Round(open, ids, done, new Holding(memory), cancellation);
            store.workers().share(1 + ids.size() / IDS_PER_LANE, _ -> round.work(scope.new Cursor(view)));
            if (!ids.isEmpty() && !cancellation.isStopped()) {
                requireRoomToGoOn();
            }
            if (open.hasUncommittedChanges()) {
                open.commit();
            }
            publish();
            // Only at the end, so that a large build makes a few large graphs, each once.
            merges.pause(!ids.isEmpty());
            open.maybeMerge();
        } catch (IOException | RuntimeException | Error failure) {
            // Once one thread has brought the writer down, the others learn only that it is closed.
            IndexWriter failed = writer;
            Throwable first = failed == null ? null : failed.getTragicException();
            ids.addAll(done);
            dropWriter();
            throw explain(first != null ? first : failure);
        }
    }

    /// As of the last update, of which there has been one. The caller [#release]s it.
    synchronized DirectoryReader acquire() {
        requireNonNull(published).incRef();
        return published;
    }

    static void release(DirectoryReader reader) {
        IOUtils.closeWhileHandlingException(reader::decRef);
    }

    /// The entities that the directory's last commit has documents for.
    void forEachId(IntConsumer visitor) {
        try {
            if (DirectoryReader.indexExists(directory)) {
                publish();
                Documents.forEach(requireNonNull(published), (id, _) -> visitor.accept(id));
            }
        } catch (IOException failure) {
            throw explain(failure);
        }
    }

    boolean isMerging() {
        IndexWriter open = writer;
        return open != null && open.isOpen() && !open.getMergingSegments().isEmpty();
    }

    /// Abandons any merge. Readers that are still held go on working.
    @Override
    public void close() {
        dropWriter();
        if (published != null) {
            release(published);
        }
        IOUtils.closeWhileHandlingException(analyzer, directory);
    }

    /// An index that turns out not to fit must leave room for the writes that would make it smaller.
    private void requireRoomToGoOn() {
        if (store.memory().room() < store.memory().limit() / LIMIT_PER_BYTE_LEFT) {
            throw new WeftException(
                    ErrorCode.MEMORY_LIMIT,
                    "A search index would fill the memory limit. Raise that with --memory-limit.");
        }
    }

    private IndexWriter openWriter() throws IOException {
        IndexWriter open = writer;
        if (open != null && open.isOpen() && open.getTragicException() == null) {
            return open;
        }
        dropWriter();
        long limit = Math.min(store.memory().limit(), Runtime.getRuntime().maxMemory());
        long bufferedMb = Math.clamp((limit >> 20) / LIMIT_PER_BYTE_BUFFERED, 1, MOST_BUFFERED_MB);
        open =
                new IndexWriter(
                        directory,
                        new IndexWriterConfig(analyzer)
                                .setCodec(content.newCodec(store.workers().threads()))
                                .setRAMBufferSizeMB((double) bufferedMb)
                                .setUseCompoundFile(false)
                                .setMaxFullFlushMergeWaitMillis(0)
                                .setMergePolicy(merges)
                                .setMergeScheduler(
                                        new Mergers(
                                                store,
                                                content,
                                                documents -> {
                                                    work.addAndGet(documents);
                                                    onMerged.run();
                                                })));
        writer = open;
        open.commit();
        publish();
        Documents.forEach(
                requireNonNull(published), (id, fingerprint) -> Memory.putLong(fingerprints.ensure(id), fingerprint));
        return open;
    }

    private void dropWriter() {
        IndexWriter open = writer;
        writer = null;
        if (open != null) {
            IOUtils.closeWhileHandlingException(open::rollback);
        }
        fingerprints.clear();
    }

    private void publish() throws IOException {
        DirectoryReader old = published;
        DirectoryReader fresh = old == null ? DirectoryReader.open(directory) : DirectoryReader.openIfChanged(old);
        if (fresh != null) {
            synchronized (this) {
                published = fresh;
            }
            if (old != null) {
                release(old);
            }
        }
    }

    /// Lucene may have wrapped the failure.
    private static RuntimeException explain(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof WeftException known) {
                return known;
            } else if (cause instanceof Error error) {
                throw error;
            }
        }
        return new IllegalStateException("Lucene has failed: " + failure, failure);
    }

    /// What the lanes of one update share.
    private final class Round {
        private final IndexWriter writer;
        private final IdSet ids;
        private final IdSet done;
        private final Holding buffers;
        private final Cancellation cancellation;
        private final long start = System.nanoTime();
        private long bufferBytes;

        Round(IndexWriter writer, IdSet ids, IdSet done, Holding buffers, Cancellation cancellation) {
            this.writer = writer;
            this.ids = ids;
            this.done = done;
            this.buffers = buffers;
            this.cancellation = cancellation;
        }

        void work(Scope.Cursor cursor) {
            try {
                for (int[] batch = take(); batch.length > 0; batch = take()) {
                    for (int id : batch) {
                        put(id, cursor.read(id) ? content.entry(cursor.values) : null);
                    }
                }
                writer.flushNextBuffer(); // A commit would flush them all on one thread.
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }

        /// A cancelled round ends like any other, so its work is not lost.
        private synchronized int[] take() {
            long more = Math.max(0, writer.ramBytesUsed() - bufferBytes);
            bufferBytes += more;
            buffers.grow(more);
            if (cancellation.isStopped() || (!done.isEmpty() && System.nanoTime() - start > ROUND_NANOS)) {
                return new int[0];
            }
            int[] batch = ids.takeFirst();
            Arrays.stream(batch).forEach(done::add);
            return batch;
        }

        private void put(int id, Content.@Nullable Entry entry) throws IOException {
            long old = fingerprints.get(id);
            long fresh = entry == null ? 0 : entry.fingerprint() | 1;
            if (fresh == old) {
                return;
            }
            Memory.putLong(fingerprints.ensure(id), fresh);
            work.incrementAndGet();
            if (entry == null) {
                writer.deleteDocuments(Documents.term(id));
            } else {
                writer.updateDocument(old == 0 ? null : Documents.term(id), Documents.of(id, fresh, entry.fields()));
            }
        }
    }
}

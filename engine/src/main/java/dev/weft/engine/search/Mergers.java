package dev.weft.engine.search;

import dev.weft.engine.error.WeftException;
import dev.weft.engine.heap.Holding;
import dev.weft.engine.heap.WorkingMemory;

import org.apache.lucene.index.ConcurrentMergeScheduler;
import org.apache.lucene.index.MergePolicy;

import java.io.IOException;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntConsumer;

/// The threads that merge segments. A merge only makes queries faster, so one that has no room is put off.
final class Mergers extends ConcurrentMergeScheduler {
    /// For the new segment, for a temporary copy of its vectors, and to spare.
    static final int ROOM_PER_BYTE = 3;

    private static final int FEWEST_SHARED = 4096;

    private final Store store;
    private final Content content;
    private final IntConsumer onMerged;
    private final AtomicLong promisedBytes = new AtomicLong();

    /// `onMerged` is told how many documents a merge had.
    Mergers(Store store, Content content, IntConsumer onMerged) {
        this.store = store;
        this.content = content;
        this.onMerged = onMerged;
        // A large merge gets its helpers out of the same threads, and must leave one for the small merges.
        int threads = store.workers().threads() + 1;
        setMaxMergesAndThreads(threads, threads);
        disableAutoIOThrottle();
    }

    @Override
    protected void doMerge(MergeSource source, MergePolicy.OneMerge merge) throws IOException {
        long bytes = merge.estimatedMergeBytes * ROOM_PER_BYTE;
        try (WorkingMemory memory = new WorkingMemory(store.memory())) {
            if (promisedBytes.addAndGet(bytes) > store.memory().room() || !reserveHeap(merge, memory)) {
                merge.setAborted();
            }
            source.merge(merge);
        } finally {
            promisedBytes.addAndGet(-bytes);
        }
        if (!merge.isAborted()) {
            onMerged.accept(merge.totalNumDocs());
        }
    }

    /// Lucene would give a merge helpers only from 50 MB, which as a graph takes many seconds.
    @Override
    public Executor getIntraMergeExecutor(MergePolicy.OneMerge merge) {
        return merge.totalNumDocs() >= FEWEST_SHARED ? intraMergeExecutor : super.getIntraMergeExecutor(merge);
    }

    /// A query never waits for a merge. One that finds no thread starts when another ends.
    @Override
    protected synchronized boolean maybeStall(MergeSource source) {
        return mergeThreadCount() < getMaxMergeCount();
    }

    /// The writer has closed itself, and the next update starts another from the last commit.
    @Override
    protected void handleMergeException(Throwable failure) {
        String reason = failure instanceof WeftException ? "ran out of memory" : "failed with " + failure;
        System.getLogger(Mergers.class.getName())
                .log(
                        System.Logger.Level.WARNING,
                        "A merge of a search index's segments " + reason + ", and will be tried again.");
    }

    private boolean reserveHeap(MergePolicy.OneMerge merge, WorkingMemory memory) {
        try {
            new Holding(memory).grow((long) merge.totalNumDocs() * content.mergeBytesPerDocument());
            return true;
        } catch (WeftException _) {
            return false;
        }
    }
}

package dev.weft.engine.search;

import dev.weft.engine.work.Cancellation;

import java.util.List;
import java.util.concurrent.CompletableFuture;

/// The thread that tends the indexes while nobody is asking for them. It exists only while there is work.
final class Upkeep implements AutoCloseable {
    private final List<SearchIndex> indexes;
    private final Cancellation closing = new Cancellation();
    private CompletableFuture<?> thread = CompletableFuture.completedFuture(true);
    private boolean running;
    private boolean wanted;

    Upkeep(List<SearchIndex> indexes) {
        this.indexes = indexes;
    }

    synchronized void wake() {
        wanted = true;
        if (!running && !indexes.isEmpty() && !closing.isStopped()) {
            running = true;
            thread = CompletableFuture.runAsync(this::run, Thread.ofPlatform().daemon().name("weft-search")::start);
        }
    }

    @Override
    public void close() {
        closing.cancel();
        lastThread().join();
    }

    private synchronized CompletableFuture<?> lastThread() {
        return thread;
    }

    private void run() {
        while (goesOn()) {
            for (SearchIndex index : indexes) {
                if (index.tend(closing)) {
                    wake();
                }
            }
        }
    }

    private synchronized boolean goesOn() {
        running = wanted && !closing.isStopped();
        wanted = false;
        return running;
    }
}

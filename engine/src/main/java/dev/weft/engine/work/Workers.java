package dev.weft.engine.work;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;

/// The threads that help statements with work that can be split.
///
/// A statement's own thread always works too, and never waits for a helper that hasn't started. So a busy pool makes
/// large statements slower, and small ones not at all.
public final class Workers implements AutoCloseable {
    private final int threads;
    private final ExecutorService pool;

    public Workers(int threads) {
        this.threads = threads;
        this.pool =
                Executors.newFixedThreadPool(
                        Math.max(1, threads - 1), Thread.ofPlatform().daemon().name("weft-worker-", 1).factory());
    }

    /// How many threads may work on one statement, its own included.
    public int threads() {
        return threads;
    }

    /// Offers a task to the pool. The caller must [Help#finish] it.
    public Help offer(Runnable task) {
        Help help = new Help(task);
        pool.execute(help::run);
        return help;
    }

    /// Runs `task` here and on up to `lanes - 1` workers, each with a lane number, until all have returned. The lanes
    /// must share the work out among themselves, since any but the first may never start.
    public void share(int lanes, IntConsumer task) {
        List<Help> helpers = new ArrayList<>();
        for (int lane = 1; lane < Math.min(lanes, threads); lane++) {
            int number = lane;
            helpers.add(offer(() -> task.accept(number)));
        }
        try {
            task.accept(0);
        } finally {
            helpers.forEach(Help::await);
        }
        helpers.forEach(Help::finish);
    }

    /// Runs `task` once for each number below `count`, on as many threads as are free.
    public void shareOut(int count, IntConsumer task) {
        AtomicInteger next = new AtomicInteger();
        share(
                count,
                _ -> {
                    for (int number = next.getAndIncrement(); number < count; number = next.getAndIncrement()) {
                        task.accept(number);
                    }
                });
    }

    @Override
    public void close() {
        pool.close();
    }
}

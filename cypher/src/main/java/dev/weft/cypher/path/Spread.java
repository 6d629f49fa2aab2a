package dev.weft.cypher.path;

import dev.weft.cypher.bound.Pattern;
import dev.weft.engine.column.Column;
import dev.weft.engine.heap.WorkingMemory;
import dev.weft.engine.work.Workers;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/// Takes a large [Frontier] one hop further at one go, on every core if that pays. Each thread marks a bitmap of its
/// own, and those are merged.
final class Spread {
    private static final int MORSEL_NODES = Math.max(1, Column.BATCH_ROWS / 4);

    /// What one thread has found. `next` has the nodes that were new to it.
    private record Share(Wave wave, NodeSet seen, Frontier next) {}

    private final Pattern.Segment segment;
    private final HopFilter filter;
    private final Workers workers;
    private final int nodeLimit;
    private final List<Share> helpers = new ArrayList<>();

    Spread(Pattern.Segment segment, HopFilter filter, Workers workers, int nodeLimit) {
        this.segment = segment;
        this.filter = filter;
        this.workers = workers;
        this.nodeLimit = nodeLimit;
    }

    /// Adds to `seen` the nodes one hop from `rim`, and to `wave` those that were blocked.
    ///
    /// @param isLast no trails are wanted, so `next` gets nothing; otherwise it gets the nodes that are new
    void run(Wave wave, Frontier rim, NodeSet seen, Frontier next, boolean shared, boolean isLast) {
        seen.makeDense();
        List<Share> helping = shared && wave.isShareable() ? readyHelpers(seen, next) : List.of();
        Share own = new Share(wave, seen, next);
        AtomicInteger claimed = new AtomicInteger();
        workers.share(helping.size() + 1, lane -> work(lane == 0 ? own : helping.get(lane - 1), rim, claimed, isLast));
        for (Share helper : helping) {
            helper.wave.blocked.forEachInt(wave.blocked::addInt);
            if (isLast) {
                seen.addAll(helper.seen);
            }
            for (int i = 0; i < helper.next.size(); i++) {
                if (seen.add(helper.next.node(i))) {
                    next.add(helper.next.node(i), helper.next, i);
                }
            }
        }
    }

    private List<Share> readyHelpers(NodeSet seen, Frontier next) {
        WorkingMemory memory = filter.context.memory();
        while (helpers.size() < workers.threads() - 1) {
            Frontier found = new Frontier(memory);
            helpers.add(new Share(new Wave(segment, filter, found), new NodeSet(nodeLimit, memory), found));
        }
        for (Share helper : helpers) {
            helper.wave.blocked.clear();
            helper.next.clear(next.width());
            helper.seen.clear(nodeLimit);
            helper.seen.addAll(seen);
        }
        return helpers;
    }

    private static void work(Share share, Frontier rim, AtomicInteger claimed, boolean isLast) {
        Wave wave = share.wave;
        try {
            for (int from; (from = claimed.getAndAdd(MORSEL_NODES)) < rim.size(); ) {
                wave.open(rim, from, Math.min(rim.size(), from + MORSEL_NODES));
                for (int count = wave.next(); count > 0; count = wave.next()) {
                    if (isLast) {
                        wave.mark(count, share.seen);
                    } else {
                        wave.takeUnseen(count, share.seen, share.next);
                    }
                }
            }
        } finally {
            claimed.set(rim.size()); // After a failure, the others need not go on.
        }
    }
}

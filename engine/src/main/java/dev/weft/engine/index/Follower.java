package dev.weft.engine.index;

import dev.weft.engine.schema.EntityKind;

import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/// A structure that is derived from an index when a query first wants it, and is closed with the index. It has an entry
/// for every version that someone may see, and some that are stale. Safe for any number of threads.
///
/// Writers only note ids, and never wait for it. Readers catch up with those before they start.
public abstract class Follower implements AutoCloseable {
    /// So many pending ids, or stale entries, are always put up with.
    private static final int SLACK = 1024;

    /// About what a build costs.
    private static final int SCANS_PER_BUILD = 16;

    /// For so few entities, a build is over before anyone notices.
    private static final int CHEAP_POPULATION = 4096;

    public final Indexes indexes;
    public final EntityIndex index;

    /// Held while catching up, which may take long.
    private final Lock maintenance = new ReentrantLock();

    /// The entities that may have a version with no entry. Null if that may be any of them.
    private volatile @Nullable IntArrayList pending;

    private volatile boolean current;

    /// As of the last build. A long reader may keep many versions of each.
    private double entriesPerEntity = 1;

    /// How many queries have done without it since it was last built.
    private final AtomicInteger scans = new AtomicInteger();

    protected Follower(Indexes indexes, EntityIndex index) {
        this.indexes = indexes;
        this.index = index;
    }

    /// About how many entities it is for.
    public final int population() {
        EntityIndex all = index.coverage.entity == EntityKind.NODE ? indexes.findOfLabel(index.coverage.label) : index;
        return all == null ? 0 : all.entries();
    }

    @Override
    public abstract void close();

    /// How many entries it has.
    protected abstract long size();

    /// Replaces all the entries. Scans must be able to go on meanwhile.
    protected abstract void rebuild(VersionPass all, Reader reader);

    protected abstract void add(VersionPass some, Reader reader);

    /// Whether it needs no build, or the queries that scanned for want of one have cost as much. A caller who is told
    /// no counts as one of those.
    protected final boolean isPaidFor() {
        return pending != null || population() <= CHEAP_POPULATION || scans.incrementAndGet() > SCANS_PER_BUILD;
    }

    /// Gives it an entry for every version that `reader` can see.
    protected final void catchUp(Reader reader) {
        if (current) {
            return;
        }
        reader.cancellation().acquire(maintenance);
        boolean done = false;
        try {
            IntArrayList ids = takePending();
            if (ids == null || size() > 2 * entriesPerEntity * population() + SLACK) {
                scans.set(0);
                rebuild(new VersionPass(this, null, reader), reader);
                entriesPerEntity = Math.max(1, size() / (population() + 1.0));
            } else if (!ids.isEmpty()) {
                add(new VersionPass(this, ids, reader), reader);
            }
            done = true;
        } finally {
            finish(done);
            maintenance.unlock();
        }
    }

    /// These entities have new versions, which are in their table and in the index already.
    final void added(int[] ids, int count) {
        if (pending != null) {
            note(ids, count);
        }
    }

    private synchronized void note(int[] ids, int count) {
        IntArrayList noted = pending;
        current = false;
        if (noted == null || noted.size() + count > population() / 2 + SLACK) {
            pending = null;
            return;
        }
        for (int i = 0; i < count; i++) {
            noted.addInt(ids[i]);
        }
    }

    /// From here on writers note their ids, so whatever a build doesn't find is pending.
    private synchronized @Nullable IntArrayList takePending() {
        IntArrayList taken = pending;
        pending = new IntArrayList(0, -1);
        return taken;
    }

    private synchronized void finish(boolean done) {
        IntArrayList noted = done ? pending : null;
        pending = noted;
        current = noted != null && noted.isEmpty();
    }
}

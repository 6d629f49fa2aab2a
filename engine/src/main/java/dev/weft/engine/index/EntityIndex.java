package dev.weft.engine.index;

import dev.weft.engine.memory.BlockPool;

import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.StampedLock;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// The nodes of one label, or the relationships of one type, by the code of their values for some keys. Safe for any
/// number of threads.
///
/// A code's payload is an entity's id plus one or, if it is negative, the complement of the number of a set of ids.
///
/// Each shard of the table has a lock and sets of its own. Whoever holds several locks takes them in ascending order.
public final class EntityIndex implements AutoCloseable {
    /// Where a read starts.
    public static final int BEFORE_FIRST = -1;

    private static final int SHARD_BITS = 4;

    private static final class Shard {
        final StampedLock lock = new StampedLock();
        final IdSets sets;
        int singles;

        Shard(BlockPool pool) {
            this.sets = new IdSets(pool);
        }

        int entries() {
            return singles + sets.size();
        }
    }

    public final Coverage coverage;

    private final int shardBits;
    private final CodeTable table;
    private final Shard[] shards;
    private final AtomicInteger entries = new AtomicInteger();
    private final AtomicLong removals = new AtomicLong();
    private volatile boolean exact = true;
    private volatile Follower[] followers = {};

    EntityIndex(BlockPool pool, Coverage coverage) {
        this.coverage = coverage;
        this.shardBits = coverage.keys.length == 0 ? 0 : SHARD_BITS;
        this.table = new CodeTable(pool, shardBits);
        this.shards = new Shard[1 << shardBits];
        Arrays.setAll(shards, _ -> new Shard(pool));
    }

    /// Counts the entries of uncommitted and of recently deleted entities too.
    public int entries() {
        return entries.get();
    }

    /// If this is the same before some entries are read and after their entities are found settled, none was stale.
    public long removals() {
        return removals.get();
    }

    public int distinctKeys() {
        return table.size();
    }

    /// For a label's index: copies up to `out.length` ids above `after`, ascending, and returns how many.
    public int readAll(int after, int[] out) {
        return read(0, after, out, 0, out.length);
    }

    /// Its follower of one kind, which `maker` makes if there is none yet.
    public synchronized <T extends Follower> T follower(Class<T> kind, Supplier<T> maker) {
        for (Follower known : followers) {
            if (kind.isInstance(known)) {
                return kind.cast(known);
            }
        }
        T made = maker.get();
        followers = Stream.concat(Stream.of(followers), Stream.of(made)).toArray(Follower[]::new);
        return made;
    }

    /// Comes after the ids are in, with all of them: also those that lack a key.
    void tellFollowers(int[] ids, int count) {
        for (Follower follower : followers) {
            follower.added(ids, count);
        }
    }

    @Override
    public void close() {
        for (Follower follower : followers) {
            follower.close();
        }
        table.close();
        for (Shard shard : shards) {
            shard.sets.close();
        }
    }

    /// Whether each entry is for a version that exists, and its code stands for that version's key alone.
    boolean isExact() {
        return exact;
    }

    /// From now on this may hold entries for versions that are gone.
    void distrust() {
        exact = false;
    }

    /// Locks the shards that these codes may be in, and returns them as the bits that [#unlockAfterProbe] takes.
    int lockForProbe(int[] codes, int count) {
        int locked = count < shards.length ? 0 : (1 << shards.length) - 1;
        for (int row = 0; count < shards.length && row < count; row++) {
            locked |= 1 << table.shardOf(codes[row]);
        }
        for (int left = locked; left != 0; left &= left - 1) {
            var _ = shards[Integer.numberOfTrailingZeros(left)].lock.readLock();
        }
        return locked;
    }

    void probe(int[] codes, int count, long[] scratch, int[] undecided, int[] payloads) {
        table.getAll(codes, count, scratch, undecided, payloads);
    }

    void unlockAfterProbe(int locked) {
        for (int left = locked; left != 0; left &= left - 1) {
            var _ = shards[Integer.numberOfTrailingZeros(left)].lock.tryUnlockRead();
        }
    }

    /// The lock that [#remove] needs, and that keeps others from adding under that code.
    Lock writeLock(int code) {
        return shards[table.shardOf(code)].lock.asWriteLock();
    }

    /// Runs `action` with every [#writeLock].
    void exclusively(Runnable action) {
        for (Shard shard : shards) {
            var _ = shard.lock.writeLock();
        }
        try {
            action.run();
        } finally {
            for (Shard shard : shards) {
                var _ = shard.lock.tryUnlockWrite();
            }
        }
    }

    static boolean isSingle(int payload) {
        return payload > 0;
    }

    static int singleId(int payload) {
        return payload - 1;
    }

    /// Copies up to `most` of a code's ids above `after` to `out`, from `at` on, and returns how many.
    int read(int code, int after, int[] out, int at, int most) {
        Shard shard = shards[table.shardOf(code)];
        long stamp = shard.lock.readLock();
        try {
            int payload = table.get(code);
            if (isSingle(payload) && singleId(payload) > after) {
                out[at] = singleId(payload);
                return 1;
            }
            return payload < 0 ? shard.sets.read(~payload, after, out, at, most) : 0;
        } finally {
            shard.lock.unlockRead(stamp);
        }
    }

    /// Adds the entries that are not there yet. Any `clashes` is given the rows whose code another entity has.
    void add(KeyCodes keys, int[] ids, int count, Insertion batch, @Nullable IntArrayList clashes) {
        if (exact && !keys.exact) {
            exact = false;
        }
        int[] codes = keys.codes;
        batch.arrange(keys, ids, count, shardBits);
        for (int from = 0, to; from < batch.size; from = to) {
            int number = table.shardOf(codes[batch.rows[from]]);
            to = endOfShard(codes, batch, from, number);
            Shard shard = shards[number];
            long stamp = shard.lock.writeLock();
            int before = shard.entries();
            try {
                table.reserve(number, shardBits == 0 ? 1 : to - from);
                table.load(codes, batch.rows, from, to, 0, batch.scratch);
                addToShard(shard, codes, batch, from, to, clashes);
            } finally {
                entries.addAndGet(shard.entries() - before);
                shard.lock.unlockWrite(stamp);
            }
        }
    }

    /// The caller holds the code's [#writeLock].
    void remove(int code, int id) {
        removals.incrementAndGet();
        Shard shard = shards[table.shardOf(code)];
        int before = shard.entries();
        int payload = table.get(code);
        if (payload < 0) {
            shard.sets.remove(~payload, id);
            if (!shard.sets.exists(~payload)) {
                table.remove(code);
            }
        } else if (isSingle(payload) && singleId(payload) == id) {
            table.remove(code);
            shard.singles--;
        }
        entries.addAndGet(shard.entries() - before);
    }

    private int endOfShard(int[] codes, Insertion batch, int from, int shard) {
        int to = from + 1;
        while (to < batch.size && table.shardOf(codes[batch.rows[to]]) == shard) {
            to++;
        }
        return to;
    }

    private void addToShard(
            Shard shard, int[] codes, Insertion batch, int from, int end, @Nullable IntArrayList clashes) {
        int[] rows = batch.rows;
        while (from < end) {
            int code = codes[rows[from]];
            int payload = table.putIfAbsent(code, batch.ids[from] + 1);
            int to = from + 1;
            if (payload == CodeTable.NONE) {
                shard.singles++;
            } else if (singleId(payload) != batch.ids[from]) {
                while (clashes == null && to < end && codes[rows[to]] == code) {
                    to++;
                }
                if (clashes != null) {
                    clashes.addInt(rows[from]);
                }
                shard.sets.addAll(setOf(shard, code, payload), batch.ids, from, to);
            }
            from = to;
        }
    }

    /// The number of the code's set, which is made if the code has a single id so far.
    private int setOf(Shard shard, int code, int payload) {
        if (!isSingle(payload)) {
            return ~payload;
        }
        int set = shard.sets.create(singleId(payload));
        table.replace(code, ~set);
        shard.singles--;
        return set;
    }
}

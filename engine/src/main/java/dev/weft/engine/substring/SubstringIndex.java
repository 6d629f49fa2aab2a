package dev.weft.engine.substring;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Scan;
import dev.weft.engine.index.EntityIndex;
import dev.weft.engine.index.Follower;
import dev.weft.engine.index.Indexes;
import dev.weft.engine.index.Reader;
import dev.weft.engine.index.VersionPass;
import dev.weft.engine.memory.BlockPool;
import dev.weft.engine.memory.MemoryAccountant;
import dev.weft.engine.memory.MemoryUse;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.StampedLock;

/// The side of an index that finds texts by their parts. It is of the index's first key.
public final class SubstringIndex extends Follower {
    private final BlockPool pool;

    /// Guards the signatures.
    private final ReadWriteLock access = new StampedLock().asReadWriteLock();

    private Signatures signatures;

    private SubstringIndex(Indexes indexes, EntityIndex index, MemoryAccountant memory) {
        super(indexes, index);
        this.pool = memory.pool(MemoryUse.INDEXES);
        this.signatures = new Signatures(pool);
    }

    /// That of an index of the schema, with an entry for every version that `reader` can see.
    public static SubstringIndex of(Indexes indexes, EntityIndex index, MemoryAccountant memory, Reader reader) {
        SubstringIndex side = index.follower(SubstringIndex.class, () -> new SubstringIndex(indexes, index, memory));
        side.catchUp(reader);
        return side;
    }

    /// A pass over at least the entities whose texts have some trigrams, of which there is one or more. Null if it
    /// would have to look at more than `most`.
    public @Nullable Scan newScan(Trigrams sought, long most, Reader reader) {
        int[] ids;
        access.readLock().lock();
        try {
            ids = signatures.find(sought, most);
        } finally {
            access.readLock().unlock();
        }
        return ids == null ? null : new CandidateScan(this, ids, reader);
    }

    @Override
    public void close() {
        signatures.close();
    }

    @Override
    protected long size() {
        return signatures.size();
    }

    @Override
    protected void rebuild(VersionPass all, Reader reader) {
        List<Signatures> parts = new CopyOnWriteArrayList<>();
        try {
            all.run(
                    () -> {
                        Signatures part = new Signatures(pool);
                        parts.add(part);
                        return filling(part, new ReentrantLock());
                    });
            Signatures fresh = parts.removeFirst();
            parts.forEach(fresh::absorb);
            access.writeLock().lock();
            try {
                parts.add(signatures);
                signatures = fresh;
            } finally {
                access.writeLock().unlock();
            }
        } finally {
            parts.forEach(Signatures::close);
        }
    }

    @Override
    protected void add(VersionPass some, Reader reader) {
        some.run(() -> filling(signatures, access.writeLock()));
    }

    private static VersionPass.Sink filling(Signatures target, Lock lock) {
        return (keys, ids, count) -> {
            lock.lock();
            try {
                for (int row = 0; row < count; row++) {
                    if (keys[0].kind() == ColumnKind.TEXT) {
                        target.add(ids[row], keys[0].bytes(), keys[0].words()[row]);
                    } else if (keys[0].kind() == ColumnKind.OBJECT && keys[0].get(row) instanceof String boxed) {
                        Column text = Column.of(boxed);
                        target.add(ids[row], text.bytes(), text.words()[0]);
                    }
                }
            } finally {
                lock.unlock();
            }
        };
    }
}

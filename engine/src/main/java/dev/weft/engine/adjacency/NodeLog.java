package dev.weft.engine.adjacency;

import dev.weft.engine.memory.BlockPool;
import dev.weft.engine.memory.Memory;
import dev.weft.engine.memory.RecordArena;

import java.util.function.IntConsumer;

/// An off-heap list of node ids, written by one thread.
public final class NodeLog implements AutoCloseable {
    private final RecordArena ids;

    public NodeLog(BlockPool pool) {
        ids = new RecordArena(pool, Integer.BYTES);
    }

    public void add(int node) {
        Memory.putInt(ids.append(), node);
    }

    public boolean isEmpty() {
        return ids.isEmpty();
    }

    public void forEach(IntConsumer visitor) {
        ids.forEach(record -> visitor.accept(Memory.getInt(record)));
    }

    @Override
    public void close() {
        ids.close();
    }
}

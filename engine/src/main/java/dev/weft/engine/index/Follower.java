package dev.weft.engine.index;

/// A structure that is derived from an index, and must hear of what is added to it. It is closed with the index.
public interface Follower extends AutoCloseable {
    /// These entities have new versions, which are in their table and in the index already. Any thread may call it.
    void added(int[] ids, int count);

    @Override
    void close();
}

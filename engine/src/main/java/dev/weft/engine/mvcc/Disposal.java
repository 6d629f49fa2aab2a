package dev.weft.engine.mvcc;

import dev.weft.engine.record.Records;

/// What becomes of a version that nobody can see any more. Versioning itself knows nothing of buffers or indexes.
public interface Disposal {
    /// Names what a version holds outside its record, or is 0. Successive versions may share it.
    long bufferOf(long header, long values);

    /// The version is no longer among the entity's. Its buffer is to be freed unless it is `shared`.
    void dispose(int id, long header, long values, boolean shared);

    /// Each of these, a batch at most, was the only version of an entity that never came to be.
    void disposeOnly(Records versions);

    /// The entity may be about to lose its last delta, so whatever [#dispose] has put off for it must be done now.
    void settle(int id);
}

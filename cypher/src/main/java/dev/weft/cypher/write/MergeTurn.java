package dev.weft.cypher.write;

import java.util.concurrent.atomic.AtomicLong;

/// Held while a MERGE creates nodes, by any of a statement's MERGEs on any thread. It also tells one whether another
/// has created since it searched.
public final class MergeTurn {
    private final AtomicLong taken = new AtomicLong();

    long taken() {
        return taken.get();
    }

    /// Comes after the creating, while this is still held. Returns the new count.
    long finish() {
        return taken.incrementAndGet();
    }
}

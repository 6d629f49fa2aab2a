package dev.weft.engine.column;

/// One pass over some nodes or relationships, in numbered morsels that any number of threads can share out.
public interface Scan {
    long END = -1;

    boolean worthSplitting();

    Cursor newCursor();

    /// One thread's share of the pass.
    interface Cursor {
        /// Takes the next morsel, and returns its number or [#END].
        long claim();

        /// Fills `out` with more of the morsel's entities, or returns false.
        boolean next(Column out);
    }
}

package dev.weft.engine.column;

/// One pass over some nodes or relationships, in numbered morsels that any number of threads can share out.
public interface Scan {
    long END = -1;

    boolean worthSplitting();

    Cursor newCursor();

    /// A pass that is never shared out, and so is its own cursor.
    interface Serial extends Scan, Cursor {
        @Override
        default boolean worthSplitting() {
            return false;
        }

        @Override
        default Cursor newCursor() {
            return this;
        }
    }

    /// One thread's share of the pass.
    interface Cursor {
        /// Takes the next morsel, and returns its number or [#END].
        long claim();

        /// Fills `out` with more of the morsel's entities, or returns false.
        boolean next(Column out);
    }
}

package dev.weft.importer.rows;

/// How deep the lists and maps in a row may go. The code that walks a value is recursive.
public final class Nesting {
    /// The row itself is the first level.
    public static final int DEEPEST = 64;

    private Nesting() {}
}

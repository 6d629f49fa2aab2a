package dev.weft.engine.mvcc;

/// What a transaction's first statement is going to do, which decides whom it waits for.
public enum Intent {
    /// It will not write.
    READ,
    WRITE,
    /// It has lost to other writers before. New ones wait for it, and open ones get a moment to finish first.
    PRIORITY,
    /// It waits for every other transaction to end, and none begins until it has.
    ALONE
}

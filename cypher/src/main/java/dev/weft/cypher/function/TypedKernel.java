package dev.weft.cypher.function;

import dev.weft.engine.column.Column;

/// A faster way to a rule's results, for some kinds of column.
public interface TypedKernel {
    /// Does what [Kernel#apply] does, or returns false to leave the batch to the rule.
    boolean tryApply(Column[] arguments, int rows, Column out);

    /// Tries `other` on the batches that this declines.
    default TypedKernel orElse(TypedKernel other) {
        return (arguments, rows, out) -> tryApply(arguments, rows, out) || other.tryApply(arguments, rows, out);
    }
}

/// Whatever finds rows by their keys: grouping with its aggregating functions, DISTINCT, and the table of a join.
///
/// A [GroupTable] turns the keys of a batch into group numbers, counting from 0 in the order first seen. An
/// [Accumulator] keeps one function's state for all groups, in arrays indexed by that number, and takes a column at a
/// time. An [Aggregator] is a table with its accumulators. Each thread fills its own, and a [SharedAggregation] merges
/// them a partition at a time.
///
/// DISTINCT needs no numbers, so [DistinctRows] keeps dense keys in a bitmap. Threads that must agree on which row came
/// first share [SharedRows]. A [JoinTable] lists the rows of each group.
///
/// A column's kind may change from batch to batch, so every typed loop here is a short cut through a general rule and
/// works on the same state.
@NullMarked
package dev.weft.cypher.aggregate;

import org.jspecify.annotations.NullMarked;

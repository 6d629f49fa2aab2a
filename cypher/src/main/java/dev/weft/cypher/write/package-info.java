/// The operators that change the graph: CREATE, MERGE, SET, REMOVE and DELETE.
///
/// They hand the store whole columns wherever the result is the same as going row by row. The planner says where it is
/// not; what only the data can show, such as one node that two rows touch, is found here, and splits the batch.
///
/// An [Updater] finds the [IndependentRuns] of a batch, and gives each to its [Write]s, which make one new version of
/// an entity apiece. A counter that row after row raises is kept in [RunningTotals], and written at the end.
///
/// MERGE has two halves. [MergeInput] lets a batch into an optional match; [Merge] then hands the rows that found
/// nothing to [Creations], whose table makes the pattern once for all the rows that agree. That table also stands in
/// for new relationships until they are linked. A SET that the planner has folded in is an [Overlay] on the new
/// columns.
@NullMarked
package dev.weft.cypher.write;

import org.jspecify.annotations.NullMarked;

/// The operators that change the graph: CREATE, MERGE, SET, REMOVE and DELETE.
///
/// They hand the store whole columns wherever the result is the same as going row by row. The planner says where it is
/// not; what only the data can show, such as one node that two rows update, is found here, and splits the batch.
///
/// MERGE has two halves. [MergeInput] lets a batch into an optional match; [Merge] then hands the rows that found
/// nothing to [Creations], whose table makes one element for all the rows that agree. That table also stands in for new
/// relationships until they are linked. A SET that the planner has folded in is an [Overlay] on the new columns.
@NullMarked
package dev.weft.cypher.write;

import org.jspecify.annotations.NullMarked;

/// Decides how to run a bound statement. The [Planner] makes a plan from it and the graph's statistics.
///
/// First the steps are rewritten, by [MatchMerging], [LateReads] and [SubqueryHoisting]. Then the [ChainPlanner] walks
/// them in order, and makes three kinds of decision:
///
/// - **Searching.** The [PatternPlanner] picks where a pattern starts and the order of its edges, by estimated cost. It
///   is told the [Demand] on its rows. Where repeats are ignored, a [Run] of edges becomes a search by frontiers, and
///   where they are ignored or only counted, a [Leaf] edge becomes a degree.
/// - **Ordering.** Cypher runs each clause for all rows before the next; Weft streams batches through all clauses at
///   once. Clauses before the first write read the graph as it was, so they are safe. Among the rest, [Hazards]
///   compares [Footprint]s and asks for a barrier only where streaming could change the answer.
/// - **Writing.** [Fusion] folds a SET into the CREATE or MERGE before it, so that a buffer is built once. The
///   [UpdatePlanner] and the [MergeBatching] find out which writes may take whole batches and which must go row by row,
///   [Independence] does the same for the body of a call, and a [WriteSplit] says which of them threads can share.
@NullMarked
package dev.weft.cypher.planner;

import org.jspecify.annotations.NullMarked;

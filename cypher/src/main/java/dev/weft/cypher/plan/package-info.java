/// What the planner hands to the operators. A [Plan] is immutable, knows no parameter's value, and is shared by
/// threads.
///
/// It is a [Chain] of [Op]s, each feeding the next; an op that runs a subplan holds another chain. An [Explanation]
/// describes it for EXPLAIN and PROFILE.
@NullMarked
package dev.weft.cypher.plan;

import org.jspecify.annotations.NullMarked;

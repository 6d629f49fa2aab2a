/// Paths of variable length.
///
/// A [Walk] says which paths to look for, and [Traversals] makes its operator: a [PathStage], which runs a [PathSearch]
/// for each input row in turn, keeping the rows in order, and gathers what it finds into batches. Within a search, a
/// [Follower] takes a batch of nodes at a time over the relationships that a [Stride] allows. Paths share their
/// beginnings in a [StepTree], and [Routes] spells out those that tie. The lists that they become share theirs too.
/// Where the far end is known, a [Beacon] keeps a search from straying.
///
/// | search | finds | how |
/// |---|---|---|
/// | [Trails] | every path of `*` or a quantifier | depth first |
/// | [BidirectionalSearch] | the shortest between two nodes | breadth first from both ends |
/// | [ConditionalSearch] | `shortestPath()` with a condition | the two above |
/// | [SelectorSearch] | `SHORTEST`, `ANY` and `*BFS` | a [Sweep] of an [Itinerary], then [Detours] |
/// | [WeightedSearch] | `*WSHORTEST` and `*ALLSHORTEST` | lightest first, towards a [WeightedBeacon] |
///
/// Where only the ends matter, no paths are listed. A [Reach] runs a [Flood] along a [Course] of fixed or variable
/// length: a [Wave] takes each [Frontier] a hop further into a [NodeSet], and a [Spread] does so on every core.
@NullMarked
package dev.weft.cypher.path;

import org.jspecify.annotations.NullMarked;

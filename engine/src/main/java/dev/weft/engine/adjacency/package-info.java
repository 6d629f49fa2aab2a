/// Which node is joined to which.
///
/// Each node has a contiguous [AdjacencyList] for each direction and type, of 8 bytes an entry. That is all there is of
/// a relationship without properties. Lists are not versioned: they hold every relationship that anyone might see, and
/// an [Expansion] asks the relationships' table which ones its reader does. It need ask only where the lists are
/// [Unsettled]; elsewhere it copies them whole, and [Degrees] reads nothing but their lengths. [Hubs] spares it most of
/// the asking in long lists. The [Census] knows the labels that all the ends of a type have, so that a pattern need not
/// test those. Nothing leads from a relationship's id to its lists, unless a [RelationshipDirectory] has been made.
///
/// New relationships are not put in the lists one by one, at two cache misses each. They wait in [Buckets], by range of
/// nodes, and a [Linker] then merges one cache-sized bucket at a time, on every core. One relationship takes the same
/// route. Entries that are gone for everyone are taken out later, by the [Sweeper].
///
/// Readers take no lock. A writer holds its range's latch, and either appends past the published length or swaps in a
/// copy; the old list is freed when the readers of that epoch have finished their batch.
@NullMarked
package dev.weft.engine.adjacency;

import org.jspecify.annotations.NullMarked;

/// Counts the Java heap that statements hold, so that a runaway one is refused before the heap is full.
///
/// ```
/// a column, a table, a list ─► Holding ─────────► WorkingMemory ─► MemoryAccountant, and the heap's own bound
///                              steps of 64 KB     steps of 1 MB
/// ```
///
/// Nothing is allocated here: a structure says what it is about to take, and the call throws if there is no room. No
/// structure has to give anything back, since closing the [WorkingMemory] does.
///
/// The database holds some heap itself, for names and for what old readers keep, and counts that in the same way.
///
/// The tables of large groupings take their arrays from a [Recycler], so that a series of them leaves the heap alone.
@NullMarked
package dev.weft.engine.heap;

import org.jspecify.annotations.NullMarked;

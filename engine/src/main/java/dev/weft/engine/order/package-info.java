/// The ordered side of an index, for ranges, prefixes, boxes of points and ORDER BY.
///
/// It does not exist until a query wants order, so imports pay nothing for it. Then an [OrderedIndex] is built on all
/// cores, as sorted [Leaves] of entries: the words of an [OrderKeys] key, and an id.
///
/// ```
/// writer ── ids ──► pending ── the next reader sorts their keys, and merges them in ──► leaves ──► OrderedScan
/// ```
///
/// Like those of the hash index, its entries are candidates, one for each version that someone may see. An
/// [OrderedScan] gives an entity only for the entry of the version that its reader sees, so it gives each once. Keys
/// may be cut short, so it may give a few outside its [KeyRange]: the caller tests its own condition, and sorts.
///
/// A scan removes the entries that it finds are of no use to anyone, and marks the leaves that only a long reader still
/// needs, so that the others pass over them. If too many are left where no scan goes, or writers have changed more than
/// it is worth catching up with, the next reader builds it anew.
@NullMarked
package dev.weft.engine.order;

import org.jspecify.annotations.NullMarked;

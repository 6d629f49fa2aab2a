/// Vector and full-text indexes, on Lucene. No class of Lucene's is loaded until such an index exists.
///
/// Lucene knows nothing of versions, so its [Segments] hold one document for each entity, from a committed version, and
/// each reader makes up for the difference between those and its snapshot.
///
/// ```
/// writer ─► Touches ── commit ──► Backlog ── a reader, or the Upkeep ──► the shared Segments ─┐
///              │                     │                                                        ├─► Searcher
///              └─ its own writes ────┴─ commits after its snapshot ──► its private Segments ──┘
/// ```
///
/// **Writers** only note ids, in their [Touches], so a rollback has nothing to undo. A commit hands them to the
/// [Backlog] of each [SearchIndex]. Whoever next wants the index works the backlog off, on all cores; the [Upkeep] does
/// so unasked when it is long.
///
/// **A reader's** [Searcher] keeps the shared segments as they were at its first query. It hides the documents of the
/// entities that it, or a commit that it does not see, has touched, and indexes its own versions of those privately.
/// Hidden documents are deleted ones to Lucene, so they never take a place among the best.
///
/// **What a document holds** is up to a [Content]: [VectorContent] or [TextContent]. New vectors are written with no
/// graph, at the speed of a copy, and are searched one by one. Merges build the HNSW graphs, in the background.
///
/// **Memory.** Segments lie in an [OffHeapDirectory], which is charged like any index.
///
/// **Restarts.** Each document has a fingerprint of its values. [SavedSegments] may therefore be of any age: at
/// start-up every entity is in the backlog, and those whose fingerprints match are passed over.
@NullMarked
package dev.weft.engine.search;

import org.jspecify.annotations.NullMarked;

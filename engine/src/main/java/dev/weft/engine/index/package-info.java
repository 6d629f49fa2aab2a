/// Finding nodes and relationships by key, and holding them to constraints.
///
/// An [EntityIndex] maps a 32-bit code of a key to the entities that have it in *any* version that someone might see.
/// Its answers are candidates, which an [IndexSeek] checks against its reader's version, so an index never changes a
/// result. The check is skipped only where it can't fail: the code is the key itself, and the entity has one version.
///
/// One structure does three jobs. With no keys, it lists a label's nodes. With keys, it is an index of the [Schema], of
/// any kind, or one that a statement builds for itself so that a forgotten index doesn't make an import quadratic.
///
/// A relationship's record has neither its type nor its ends. So whoever adds to an index of relationships picks out
/// those of its type, and notes their ends with [Indexes#noteEnds]; an entry then implies the type.
///
/// Ranges, order and parts of texts are served by [Follower]s, which `engine.order` and `engine.substring` derive from
/// an index on demand.
///
/// The [Indexer] enforces uniqueness as it adds. The other constraints are [Requirement]s, which need no index.
///
/// Everything works on batches: one turn of each shard's lock, and loops in which the cache misses overlap.
@NullMarked
package dev.weft.engine.index;

import org.jspecify.annotations.NullMarked;

/// The store's public face: a [Graph], its transactions, and what they read and write with.
///
/// A [GraphTransaction] runs a series of *commands*. Its [GraphView]s read either the graph as it was when the current
/// command began, or with all of the transaction's changes; a [GraphWriter] makes those changes, a batch at a time.
/// Readers, cursors and writers each belong to one thread, and a command may have many of each at work at once.
///
/// | to | start at |
/// |---|---|
/// | read | [GraphView], [NodeScan], [GraphReader], [Inventory] |
/// | write | [GraphWriter], which keeps a [WriteSet] and tells an [IndexUpdater] |
/// | meet other writers | [Rivalries], [Restatements] |
/// | clear up | [Reclaimer] |
/// | change the schema | [SchemaEditor], [RuleScan] |
/// | seek without an index | [StatementIndexes], [KeptIndexes] |
///
/// This package only joins the parts. Versions are in `mvcc`, properties in `property`, relationships in `adjacency`
/// and lookups in `index` and `search`. A durable graph also has a [Storage], which has its writers describe each batch
/// through `redo` and makes that durable through `log`; [Recovery] reads it back.
@NullMarked
package dev.weft.engine.graph;

import org.jspecify.annotations.NullMarked;

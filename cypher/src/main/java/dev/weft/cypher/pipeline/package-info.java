/// Runs a plan: builds its operators, and shares the work out among threads.
///
/// Operators are not thread-safe, so each thread gets a *lane*: its own copy of the chain. Only a statement that starts
/// with a large scan or file has more than one. Its source hands out numbered morsels, and the lanes run the plan as
/// far as its rows are independent. They then meet in one of two ways:
///
/// ```
/// source ─► lane ─► … ─► create / aggregate ─┐
/// source ─► lane ─► … ─► create / aggregate ─┴► Scatter: order doesn't matter, each lane runs to the end
///
/// source ─► lane ─► … ─┐
/// source ─► lane ─► … ─┴► Gather: batches queue by morsel ─► the rest, in order, on the statement's thread
/// ```
///
/// [ParallelReads] makes the groups of an aggregation the source of further lanes. DISTINCT stays in the lanes that
/// lead to an aggregation, with one set between them.
///
/// A MERGE or a SET needs the rows of each one target in order, and no more. So [ParallelWrites] puts an [Exchange]
/// before it, from which the threads take whole partitions:
///
/// ```
/// source ─► lane ─► search ─► Sender ─┐ rounds ┌─► partition ─► create, update ─┐
/// source ─► lane ─► search ─► Sender ─┴────────┴─► partition ─► create, update ─┴► Scatter
/// ```
///
/// In every case the result, and the first error, are those of a run on one thread. The rows that a barrier has held
/// are a source too, for the writes in [AfterBarrier].
///
/// A plan that starts small and then expands gets lanes too, from where its rows are enough to share: see [Fanning].
///
/// Under IN TRANSACTIONS, [TransactionBatches] holds the rows of a batch, or of as many as [BatchGroups] allows, and a
/// [BatchRunner] runs them as an [Execution] of their own in a new transaction.
///
/// A procedure's [NestedStatements] are executions too, in the caller's transaction. In that of
/// `apoc.periodic.iterate`, [IterationBatches] feeds the runner.
///
/// Under PROFILE, a [Profile] wraps each operator as it is built, to count its rows and its time.
@NullMarked
package dev.weft.cypher.pipeline;

import org.jspecify.annotations.NullMarked;

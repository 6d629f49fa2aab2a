/// The procedures that CALL runs.
///
/// A [Procedure] is declared once, with its typed parameters, its outputs and its implementation. The binder checks
/// calls against that declaration, and SHOW PROCEDURES and the reference page print it. Each database has its own
/// [Procedures]: the built-in ones, and any that it was given when it was made.
///
/// A procedure that reads gets boxed arguments that have been checked already, and returns its rows at once or as a
/// stream. None writes to the store by itself, so that there is one write path. It either
///
/// - is declared as clauses, which the binder puts in the call's place, as for [ApocCreate]; or
/// - takes a batch of calls and runs [Statements] within the caller's, as [ApocMerge] does, whose keys are known only
///   then, and [ApocPeriodic], whose text is.
///
/// Those that describe the graph, `db.schema.*` and `apoc.meta.*`, each present one [Survey].
@NullMarked
package dev.weft.cypher.procedure;

import org.jspecify.annotations.NullMarked;

/// What a procedure is, and what its body may use. Those that Weft has are in `builtin` and `apoc`.
///
/// A [Procedure] is declared once, with its typed parameters, its outputs and its implementation. The binder checks
/// calls against that declaration, and SHOW PROCEDURES and the reference page print it.
///
/// A procedure that reads gets boxed arguments whose types have been checked already, reads the rest with [Options],
/// and returns its rows at once or as a stream. None writes to the store by itself, so that there is one write path. It
/// either
///
/// - is declared as clauses, or is given them as literals, which the binder puts in the call's place; or
/// - takes a batch of calls and runs [Statements] within the caller's, since their keys or text are known only then.
@NullMarked
package dev.weft.cypher.procedure;

import org.jspecify.annotations.NullMarked;

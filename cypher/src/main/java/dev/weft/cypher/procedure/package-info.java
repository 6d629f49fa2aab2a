/// The procedures that CALL runs.
///
/// A [Procedure] is declared once, with its typed parameters, its outputs and its body. The binder checks calls against
/// that declaration, and SHOW PROCEDURES and the reference page print it. Each database has its own [Procedures]: the
/// built-in ones, and any that it was given when it was made.
///
/// A body gets boxed arguments that have been checked already, and returns its rows at once or as a stream. No body
/// writes to the store: a procedure that writes is declared in Cypher, so there is one write path.
@NullMarked
package dev.weft.cypher.procedure;

import org.jspecify.annotations.NullMarked;

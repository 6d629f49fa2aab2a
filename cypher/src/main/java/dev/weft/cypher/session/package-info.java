/// The API's interfaces, implemented: from a statement's text to its rows, and the life of a transaction.
///
/// A transaction and its results share one lock, so that closing the database can safely end them from another thread.
/// Every path through them ends in the same place on failure: the transaction rolls back.
///
/// The store's transaction begins with the first statement, and no row leaves a statement before its writes are done.
/// So when that statement loses a write conflict the client has seen nothing, and [StatementRunner] runs it again.
/// [Transactions] lists the open ones, and rolls back those that were stopped while idle.
///
/// A server draws each row when its client asks for it. For a program the first rows are computed at once, so that a
/// short result holds nothing; a long one is behind a [ResultHandle], which shows when it has been forgotten.
///
/// [StatementLog] sees every statement end, and keeps the [Tallies] that a [StatusReport] reads.
@NullMarked
package dev.weft.cypher.session;

import org.jspecify.annotations.NullMarked;

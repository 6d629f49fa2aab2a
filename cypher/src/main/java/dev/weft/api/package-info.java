/// What a program sees of a database. A [Database] runs statements, by themselves or in a [Transaction]. Each gives a
/// [Result] of [Row]s, and then a [Summary]. [Settings] and [TransactionOptions] tune them, and a [Status] tells how
/// the database is doing. [Users] and [Client] matter only to a server.
///
/// Values are the plain Java objects listed in [dev.weft.engine.value], except that results hold a [Node],
/// [Relationship] or [GraphPath] with its data, which stays readable after the transaction. A statement fails with a
/// [dev.weft.engine.error.WeftException].
@NullMarked
package dev.weft.api;

import org.jspecify.annotations.NullMarked;

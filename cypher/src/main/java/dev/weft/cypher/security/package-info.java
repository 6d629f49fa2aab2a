/// Users: their passwords, their logins, and what each may do.
///
/// A [UserStore] holds the committed [Roster], an immutable value that each change replaces, on disk first. A [Login]
/// holds only an account's id and looks it up for each statement, so a change reaches open connections at once.
/// [Access] is one transaction's view: every check of a right goes through it, and its edits wait there for the commit.
///
/// A [PasswordHash] is slow on purpose. [LoginGuard] keeps that from costing a connection pool its speed, or the server
/// its cores.
@NullMarked
package dev.weft.cypher.security;

import org.jspecify.annotations.NullMarked;

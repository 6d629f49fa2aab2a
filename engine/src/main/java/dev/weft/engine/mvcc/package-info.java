/// Versions: who sees what, how a change is undone, and when old data can go.
///
/// A record always holds its newest version. Behind it hangs a chain of [Delta]s, newest first, each with the version
/// before one change and the stamp of that change. A reader starts at the record and steps back until its [View] sees a
/// stamp. A stamp names a transaction and a command within it, so a clause doesn't see what later clauses write.
///
/// ```
/// record ─► delta(T9) ─► delta(T7) ─► stamp(T4)        T4 created it; T7 and T9 changed it
/// ```
///
/// Creation makes no delta. A bulk write takes pages of 1,024 fresh ids and stamps each page once; a small one stamps
/// its slots. So an import costs the same with transactions as it would without.
///
/// **Commit** only takes the transaction off the list of open ones. **Rollback** puts the old versions back and then
/// does the same: its deltas stay, so that a reader who glimpsed a new version still steps back from it.
///
/// Each [Snapshot] has its own [Counts] of labels and types. A writer keeps a [Tally], which its commit adds to them.
///
/// A writer that finds a change it can't see waits for its author, and fails if that commits: see [Contention]. What
/// does not exist yet can't be waited on, so MERGE takes [Claims].
///
/// Once every open transaction began after one ended, nobody can need its [Remains], and they are **reclaimed**. The
/// [TransactionManager] runs that, and any other work that must wait for old readers.
@NullMarked
package dev.weft.engine.mvcc;

import org.jspecify.annotations.NullMarked;

/// Typed columns: the form in which rows travel between files, operators and the store.
///
/// A [Column] is a reusable buffer for one value of each row of a batch. The common kinds of value are one 64-bit word
/// a row, so a kernel is a loop over a `long[]` and makes no garbage. Text is a word too: a slice of UTF-8 bytes that
/// may still lie in the buffer a file was read into. A list may be a slice too, of a column of [ListElements]. Rows
/// often share a long value, as after UNWIND, so copying and boxing take it once for a run of them.
///
/// A batch of rows that a client sends is a [MapTable]: a column for each key. Each row is a small [MapRow] that passes
/// for a map anywhere, and [MapRows] takes the columns back out for those who would take the maps apart.
@NullMarked
package dev.weft.engine.column;

import org.jspecify.annotations.NullMarked;

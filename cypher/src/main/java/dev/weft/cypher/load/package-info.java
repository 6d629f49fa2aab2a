/// LOAD CSV as a source of batches. Parquet and JSON take the same way, with typed columns in place of text.
///
/// A [FileLoad] is one reading of one file. At the start of a statement its chunks are the morsels that threads share;
/// after other rows, a [FileQueue] makes one for each of them, and threads share the files. Either way a batch carries
/// a text column for each field that the statement names, pointing into the bytes as they were read, and the whole row
/// only if it needs one. Even that is slices of those bytes, until something boxes it.
///
/// A batch also has a hidden column of *origins*: each row's file and its position there. The column is filled only if
/// it is read, which is when something has gone wrong, or when rows are copied for a barrier. The [Lineage] tells the
/// planner how long to keep it. [RowReports] turns an origin into a line, for an error or for a [Tally] of lost rows.
@NullMarked
package dev.weft.cypher.load;

import org.jspecify.annotations.NullMarked;

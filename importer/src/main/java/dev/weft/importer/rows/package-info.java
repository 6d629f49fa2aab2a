/// What the readers of all formats have in common, so that one operator serves them.
///
/// A [RowFile] is shared, and cuts itself into numbered chunks. Each thread has a [RowScanner], which claims a chunk
/// and steps through its batches, filling a column for each field that is asked for. [ColumnNames] decides which field
/// a name in a query means, and a [Notice] tells the user what was taken for granted.
@NullMarked
package dev.weft.importer.rows;

import org.jspecify.annotations.NullMarked;

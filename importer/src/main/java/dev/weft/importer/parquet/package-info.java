/// Parquet to batches of columns, with Hardwood's decoders.
///
/// ```
///             shared, in file order               one for each thread
/// TextFile ─► LeafCursor ─► spans of StoredPages ─► Leaves ─► Shape ─► ParquetScanner ─► typed columns
/// ```
///
/// A chunk is some thousand rows, not a row group, so threads share even a file that has a single row group. Cutting a
/// chunk reads only the headers of pages; the thread that takes it reads and decodes them. A [Shape] is a column's
/// type: it puts lists, maps and structs together from their leaves, each of which is a [Scalar].
///
/// Hardwood's own readers keep whole columns of the file in memory, and run threads of their own. So this package calls
/// the page decoders beneath them, which are no stable API: a new version of Hardwood needs a look here.
@NullMarked
package dev.weft.importer.parquet;

import org.jspecify.annotations.NullMarked;

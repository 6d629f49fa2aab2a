/// Parquet to batches of columns, with Hardwood.
///
/// ```
///             Hardwood's threads        shared            one for each thread
/// TextFile ─► pages of the named ─► ParquetFile ─► Leaves of some ─► ParquetScanner ─► Shape ─► typed columns
///             columns, decoded                     thousand rows
/// ```
///
/// A chunk is one of Hardwood's batches, not a row group, so threads share even a file that has a single row group. A
/// [Shape] is a column's type: it puts lists, maps and structs together from their leaves, each of which is a [Scalar].
@NullMarked
package dev.weft.importer.parquet;

import org.jspecify.annotations.NullMarked;

/// Parquet to batches of columns.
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
/// Hardwood reads the footer and the headers, works out the nesting, and has the codecs and the encodings. Those
/// classes are no stable API, so a new version needs a look here. Its readers would keep whole columns in memory and
/// make an object of each text. So a [PageDecoder] puts plain values and dictionaries straight into [Values] that pass
/// from page to page.
@NullMarked
package dev.weft.importer.parquet;

import org.jspecify.annotations.NullMarked;

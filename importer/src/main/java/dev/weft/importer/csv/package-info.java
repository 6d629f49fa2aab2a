/// CSV text to batches of columns, on any number of threads, with no allocation once the buffers have grown.
///
/// ```
///            shared                                      one for each thread
/// TextFile ─► Splitter ─► Chunk of whole records ─► Marks ─► PlainRecords  ─► CsvScanner ─► text columns
///                                                        └─► QuotedRecords ─┘
/// ```
///
/// A [CsvFile] finds the header and then hands out a [CsvScanner] to each thread. A scanner claims a chunk from the
/// splitter, lists every separator and line break in it without a branch, and reads records off that list. [QuoteMasks]
/// leaves out the ones inside quotes, so unless a quote is out of place the list already is the fields' bounds. A
/// column is then slices of the chunk: no text is copied. The large arrays are [ScanBuffers], which pass from one
/// scanner to the next. [RowRules] says which records are malformed.
///
/// Each pass is a short loop in a method of its own that is called every few kilobytes, so a cold JVM compiles it early
/// and quickly. What is rare is handled outside those methods, where it cannot make the JVM throw their code away.
@NullMarked
package dev.weft.importer.csv;

import org.jspecify.annotations.NullMarked;

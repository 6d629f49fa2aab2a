/// JSON objects to batches of columns, with Jackson's streaming parser.
///
/// A [JsonFile] holds an object on each line, or one array of them. Lines are cut into chunks as CSV is, and threads
/// parse those side by side. An array can't be cut without parsing it, so it is a single chunk, which a [RowArray]
/// finds in its document. Either way a [JsonScanner] is at one object after another, and [Members] puts the values that
/// the query names straight into columns and skips the others. [JsonValues] decides what each JSON value is in Cypher.
@NullMarked
package dev.weft.importer.json;

import org.jspecify.annotations.NullMarked;

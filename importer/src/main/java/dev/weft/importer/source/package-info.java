/// From the address in a query to UTF-8 bytes.
///
/// The [ImportDirectory] decides which file an address means and whether it may be read. A [TextFile] knows how that
/// file is packed and encoded, and opens it as a [TextInput]: UTF-8 whatever the file holds, addressed by offset.
/// Readers keep offsets, not line numbers; the file works a line out only when a message needs one.
///
/// A sheet of a workbook is a [SheetFile], whose text is CSV. [FileFormat] tells what any other file holds.
///
/// [Sources] is the way in. It sends a URL to a [Download] instead, if its host is allowed. That can be read only once,
/// so its reader counts lines as it goes.
@NullMarked
package dev.weft.importer.source;

import org.jspecify.annotations.NullMarked;

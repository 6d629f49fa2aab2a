/// A sheet of an XLSX workbook as CSV text, with fastexcel, so that the rules for CSV are the rules for sheets too.
///
/// A [Workbook] checks the archive and chooses the sheet. [SheetText] writes a record for each row as it is read, and
/// [CellText] decides how a cell is spelled. The XML parser takes no document type, and so expands no entity.
@NullMarked
package dev.weft.importer.sheet;

import org.jspecify.annotations.NullMarked;

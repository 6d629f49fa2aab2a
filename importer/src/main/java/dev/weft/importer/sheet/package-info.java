/// A sheet of an XLSX workbook as CSV text, so that the rules for CSV are the rules for sheets too.
///
/// A workbook is a zip archive of XML documents, each of which is read as a [Part], with Aalto. A [Workbook] finds the
/// sheets, and the texts and formats that they share. [SheetText] writes a record for each row as it is read, and
/// [CellText] spells a number by what its [CellFormat] means. A document type is refused, so no entity is expanded.
@NullMarked
package dev.weft.importer.sheet;

import org.jspecify.annotations.NullMarked;

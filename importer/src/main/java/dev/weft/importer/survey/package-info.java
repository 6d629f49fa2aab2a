/// Finding out what a text file holds, before anything is written.
///
/// ```
/// TextFile ─► Sniffer ─► TextTable ─► TableSurvey ─► a ColumnSurvey for each column
///             separator,  where its    every row, on   the types that all of its values fit,
///             header      rows are     all cores       and the first value against each of the others
/// ```
///
/// A survey reads the whole file, so an odd value counts however late it comes. It decides nothing: it keeps both ways
/// of reading `1,234` and `03/04/2020` open, and its caller weighs the evidence of other columns and files.
@NullMarked
package dev.weft.importer.survey;

import org.jspecify.annotations.NullMarked;

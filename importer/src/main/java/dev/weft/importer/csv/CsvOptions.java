package dev.weft.importer.csv;

import org.jspecify.annotations.Nullable;

/// How a query asks for a file to be read. Null leaves an option at its default.
///
/// @param delimiter by default a comma, or whatever yields the columns that the query names
/// @param escape makes the quote, or itself, ordinary text inside a quoted field
/// @param nullIf the text of fields that are null
/// @param exact Memgraph's rules: an empty field is text, and a row must be exactly as wide as the header. Otherwise
///   Neo4j's: an empty field without quotes is null, a short row is padded and empty surplus fields are harmless
/// @param ignoreExtra drops the fields past the header's
/// @param ignoreBad skips and counts rows of the wrong width or with text after a closing quote
/// @param rowsAbove how many records to pass over, whatever their shape, before the header or the first row
public record CsvOptions(
        boolean header,
        @Nullable String delimiter,
        @Nullable String quote,
        @Nullable String escape,
        @Nullable String nullIf,
        boolean exact,
        boolean ignoreExtra,
        boolean ignoreBad,
        int rowsAbove) {

    /// RFC 4180, under Neo4j's rules.
    public static CsvOptions standard(boolean header) {
        return new CsvOptions(header, null, null, null, null, false, false, false, 0);
    }
}

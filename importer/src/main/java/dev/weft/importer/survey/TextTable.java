package dev.weft.importer.survey;

import static java.util.Objects.requireNonNull;

import dev.weft.importer.csv.CsvFile;
import dev.weft.importer.csv.CsvOptions;
import dev.weft.importer.source.TextFile;

import java.util.List;

/// The rows of a text file, and how to split them.
///
/// @param options with no header: that is among the rows above
/// @param headings empty if the file is
/// @param headerLine where the table starts, if a title comes before it; otherwise 0
public record TextTable(TextFile file, CsvOptions options, List<String> headings, long headerLine) {
    CsvFile open() {
        return new CsvFile(file, options, List.of());
    }

    /// The same file under these headings, with its header taken for the first row after all.
    public TextTable fromHeaderOn(List<String> given) {
        return new TextTable(file, from(options.rowsAbove() - 1), given, headerLine);
    }

    /// The same file under these headings, with every record taken for a row.
    public TextTable allRows(List<String> given) {
        return new TextTable(file, from(0), given, 0);
    }

    private CsvOptions from(int rowsAbove) {
        return Sniffer.options(options, requireNonNull(options.delimiter()), rowsAbove);
    }
}

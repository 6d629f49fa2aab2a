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
/// @param headerLine where the header is, if a title comes before it; otherwise 0
public record TextTable(TextFile file, CsvOptions options, List<String> headings, long headerLine) {
    CsvFile open() {
        return new CsvFile(file, options, List.of());
    }

    /// The same file, with its header taken for a row after all, and under these headings.
    public TextTable withoutHeader(List<String> given) {
        int rowsAbove = Math.max(0, options.rowsAbove() - 1);
        return new TextTable(file, Sniffer.options(options, requireNonNull(options.delimiter()), rowsAbove), given, 0);
    }
}

package dev.weft.importer.csv;

import dev.weft.importer.source.TextFile;

/// Where a file's rows are, and what they should look like.
///
/// @param offset where the rows start
/// @param recordsBefore how many records, the header included, come before them
/// @param width the header's, or [#ANY_WIDTH]
record Layout(TextFile file, Dialect dialect, CsvOptions options, long offset, long recordsBefore, int width) {
    static final int ANY_WIDTH = 0;

    /// The size of a block for a look at the first records.
    static final int LOOK_BYTES = 4096;

    /// Every record of the file is a row, but for those that the options pass over.
    static Layout headless(TextFile file, String delimiter, CsvOptions options) {
        Layout whole = new Layout(file, new Dialect(delimiter, options), options, file.start(), 0, ANY_WIDTH);
        if (options.rowsAbove() == 0) {
            return whole;
        }
        try (Splitter splitter = whole.split(LOOK_BYTES, false);
                CsvScanner scanner = new CsvScanner(whole, splitter, new OddRows())) {
            long offset = scanner.passOver(options.rowsAbove());
            return new Layout(file, whole.dialect, options, offset, options.rowsAbove(), ANY_WIDTH);
        }
    }

    /// Unless it is to read `toEnd`, the splitter is only for a look at the first records.
    Splitter split(int blockBytes, boolean toEnd) {
        return new Splitter(file, dialect, offset, blockBytes, toEnd);
    }
}

package dev.weft.importer.csv;

import dev.weft.engine.error.WeftException;
import dev.weft.importer.source.TextFile;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;

/// The first records of a file under one separator, for finding its header.
///
/// @param fault what cut them short, if anything did. Under what may be the wrong separator, that is no news
public record FirstRecords(List<Entry> records, @Nullable WeftException fault) {
    public static final String COMMA = ",";

    /// Those that are tried if none is given. The later ones are rarer inside values.
    public static final List<String> DELIMITERS = List.of(COMMA, "|", ";", "\t");

    /// One record.
    ///
    /// @param number counts records from 1
    /// @param position where it starts
    /// @param end the offset of what follows it
    public record Entry(long number, long position, long end, List<String> cells) {}

    /// Reads up to `most` records, as plain text. Of the options only the quote, the escape and the rows above count.
    ///
    /// @param skipBad whether to pass over a record with text after a closing quote
    public static FirstRecords of(TextFile file, String delimiter, CsvOptions options, boolean skipBad, int most) {
        var asText =
                new CsvOptions(
                        false,
                        delimiter,
                        options.quote(),
                        options.escape(),
                        null,
                        true,
                        false,
                        skipBad,
                        options.rowsAbove());
        List<Entry> records = new ArrayList<>();
        try {
            Layout layout = Layout.headless(file, delimiter, asText);
            try (Splitter splitter = layout.split(Layout.LOOK_BYTES, false);
                    CsvScanner scanner = new CsvScanner(layout, splitter, new OddRows())) {
                long read = 0;
                while (read < most && nextRecord(scanner)) {
                    read = scanner.recordNumber(0) - layout.recordsBefore();
                    if (read <= most) {
                        records.add(
                                new Entry(
                                        scanner.recordNumber(0),
                                        scanner.positionOf(0),
                                        scanner.offsetAfterBatch(),
                                        scanner.cells(0)));
                    }
                }
            }
            return new FirstRecords(records, null);
        } catch (WeftException fault) {
            return new FirstRecords(records, fault);
        }
    }

    private static boolean nextRecord(CsvScanner scanner) {
        while (scanner.nextBatch(1) == 0) {
            if (scanner.claim() == CsvScanner.NONE) {
                return false;
            }
        }
        return true;
    }
}

package dev.weft.importer.csv;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.error.WeftException;
import dev.weft.importer.source.TextFile;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/// Finds a file's header, going by the columns that the query names.
///
/// The first record is the header if it has any of them. Only otherwise are other separators and later records tried,
/// so a file that Neo4j reads right is never read differently.
final class HeaderSearch {

    private static final int MOST_RECORDS = 20;

    private final TextFile file;
    private final CsvOptions options;
    private final Collection<String> wanted;

    HeaderSearch(TextFile file, CsvOptions options, Collection<String> wanted) {
        this.file = file;
        this.options = options;
        this.wanted = wanted;
    }

    /// Null if the file has no records.
    @Nullable Header find() {
        String given = options.delimiter();
        String expected = given == null ? FirstRecords.COMMA : given;
        FirstRecords top = FirstRecords.of(file, expected, options, false, 1);
        WeftException fault = top.fault();
        if (fault == null && top.records().isEmpty()) {
            return null;
        }
        Header first = fault == null ? headerAt(top.records().getFirst(), expected) : null;
        if (first != null && (wanted.isEmpty() || first.names().countFound(wanted) > 0)) {
            return first;
        }
        Header best = best(given == null ? FirstRecords.DELIMITERS : List.of(given));
        if (best == null) {
            throw first != null ? first.names().lacks(wanted) : requireNonNull(fault);
        }
        return best;
    }

    /// The record with most of the wanted columns, and of those the earliest.
    private @Nullable Header best(List<String> delimiters) {
        List<Header> candidates = new ArrayList<>();
        for (String delimiter : delimiters) {
            FirstRecords.of(file, delimiter, options, true, MOST_RECORDS)
                    .records()
                    .forEach(record -> candidates.add(headerAt(record, delimiter)));
        }
        return candidates.stream()
                .filter(header -> header.names().countFound(wanted) > 0)
                .min(
                        Comparator.comparingInt((Header header) -> -header.names().countFound(wanted))
                                .thenComparingLong(header -> header.rows().recordsBefore()))
                .orElse(null);
    }

    private Header headerAt(FirstRecords.Entry record, String delimiter) {
        var rows =
                new Layout(
                        file,
                        new Dialect(delimiter, options),
                        options,
                        record.end(),
                        record.number(),
                        record.cells().size());
        return new Header(record.cells(), record.position(), rows);
    }
}

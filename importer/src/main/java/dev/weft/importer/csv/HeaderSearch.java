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
    static final String COMMA = ",";

    private static final List<String> USUAL_DELIMITERS = List.of(COMMA, ";", "\t", "|");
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
        List<Header> first = new ArrayList<>();
        WeftException fault = read(given == null ? COMMA : given, false, 1, first);
        if (fault == null && first.isEmpty()) {
            return null;
        }
        if (fault == null && (wanted.isEmpty() || first.getFirst().names().countFound(wanted) > 0)) {
            return first.getFirst();
        }
        Header best = best(given == null ? USUAL_DELIMITERS : List.of(given));
        if (best == null) {
            throw fault == null ? first.getFirst().names().lacks(wanted) : fault;
        }
        return best;
    }

    /// The record with most of the wanted columns, and of those the earliest.
    private @Nullable Header best(List<String> delimiters) {
        List<Header> candidates = new ArrayList<>();
        for (String delimiter : delimiters) {
            read(
                    delimiter,
                    true,
                    MOST_RECORDS,
                    candidates); // A fault is no news under what may be the wrong separator.
        }
        return candidates.stream()
                .filter(header -> header.names().countFound(wanted) > 0)
                .min(
                        Comparator.comparingInt((Header header) -> -header.names().countFound(wanted))
                                .thenComparingLong(header -> header.rows().recordsBefore()))
                .orElse(null);
    }

    /// Adds the file's first records to `headers`, and returns the fault that cut that short, if one did.
    private @Nullable WeftException read(String delimiter, boolean skipBad, int records, List<Header> headers) {
        CsvOptions asText =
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
        try {
            Layout layout = Layout.headless(file, delimiter, asText);
            try (Splitter splitter = layout.split(Layout.LOOK_BYTES, false);
                    CsvScanner scanner = new CsvScanner(layout, splitter, new SkippedRows())) {
                long read = 0;
                while (read < records && nextRecord(scanner)) {
                    read = scanner.recordNumber(0) - layout.recordsBefore();
                    if (read <= records) {
                        headers.add(headerAt(scanner, layout.dialect()));
                    }
                }
            }
            return null;
        } catch (WeftException fault) {
            return fault;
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

    private Header headerAt(CsvScanner scanner, Dialect dialect) {
        List<String> names = new ArrayList<>();
        for (int field = 0; field < scanner.width(0); field++) {
            names.add(requireNonNull(scanner.text(0, field)));
        }
        return new Header(
                names,
                scanner.positionOf(0),
                new Layout(file, dialect, options, scanner.offsetAfterBatch(), scanner.recordNumber(0), names.size()));
    }
}

package dev.weft.importer.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.engine.column.Column;
import dev.weft.engine.error.WeftException;
import dev.weft.importer.rows.Notice;
import dev.weft.importer.source.ImportDirectory;
import dev.weft.importer.source.TextFile;

import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// All that reading a file gave, put back in file order. `failure` is the earliest one, and `rows` are those before it.
record Reading(List<List<String>> rows, String failure, List<String> notices) {
    private record Piece(List<List<String>> rows, String failure) {}

    /// Rows hold the `wanted` columns, or every field if there are none.
    static Reading of(
            Path path, String encoding, CsvOptions options, List<String> wanted, int blockBytes, int threads) {
        NavigableMap<Long, Piece> pieces = new ConcurrentSkipListMap<>();
        try (TextFile text = new ImportDirectory(path.getParent()).find(path.getFileName().toString(), encoding);
                CsvFile file = new CsvFile(text, options, wanted, blockBytes)) {
            try (ExecutorService pool = Executors.newFixedThreadPool(threads)) {
                List<CompletableFuture<Void>> helpers =
                        Stream.generate(() -> CompletableFuture.runAsync(() -> scan(file, wanted, pieces), pool))
                                .limit(threads - 1)
                                .toList();
                scan(file, wanted, pieces);
                helpers.forEach(CompletableFuture::join);
            }
            assertThat(pieces.lastKey()).as("chunks are numbered without gaps").isEqualTo(pieces.size() - 1);
            List<List<String>> rows = new ArrayList<>();
            String failure = null;
            for (Iterator<Piece> each = pieces.values().iterator(); each.hasNext() && failure == null; ) {
                Piece piece = each.next();
                rows.addAll(piece.rows());
                failure = piece.failure();
            }
            return new Reading(rows, failure, file.notices().stream().map(Notice::description).toList());
        }
    }

    /// Commons CSV lets white space follow a closing quote, which Weft does not.
    static Reading byCommonsCsv(String text, String delimiter) throws IOException {
        List<List<String>> rows = new ArrayList<>();
        try (CSVParser parser = CSVParser.parse(text, CSVFormat.DEFAULT.builder().setDelimiter(delimiter).get())) {
            for (CSVRecord record : parser) {
                rows.add(record.toList());
            }
            return new Reading(rows, null, List.of());
        } catch (UncheckedIOException e) {
            return new Reading(rows, e.getMessage(), List.of());
        }
    }

    private static void scan(CsvFile file, List<String> wanted, Map<Long, Piece> pieces) {
        CsvScanner scanner = file.newScanner();
        int[] fields = wanted.stream().mapToInt(file::columnOf).toArray();
        for (long number = scanner.claim(); number != CsvScanner.NONE; number = scanner.claim()) {
            List<List<String>> rows = new ArrayList<>();
            String failure = null;
            try {
                for (int size = scanner.nextBatch(); size > 0; size = scanner.nextBatch()) {
                    addBatch(scanner, size, fields, rows);
                }
            } catch (WeftException e) {
                failure = e.getMessage();
            }
            assertThat(pieces.put(number, new Piece(rows, failure))).isNull();
        }
        scanner.close();
    }

    /// Reads each field both as a column and boxed, which must agree.
    private static void addBatch(CsvScanner scanner, int size, int[] fields, List<List<String>> rows) {
        Map<Integer, Column> columns = new HashMap<>();
        for (int row = 0; row < size; row++) {
            List<String> values = new ArrayList<>();
            for (int field : fields.length > 0 ? fields : IntStream.range(0, scanner.width(row)).toArray()) {
                Column column = columns.computeIfAbsent(field, _ -> columnOf(scanner, field));
                values.add(scanner.text(row, field));
                assertThat(column.get(row)).isEqualTo(values.getLast());
            }
            rows.add(values);
        }
    }

    private static Column columnOf(CsvScanner scanner, int field) {
        Column column = new Column();
        scanner.read(field, column);
        return column;
    }
}

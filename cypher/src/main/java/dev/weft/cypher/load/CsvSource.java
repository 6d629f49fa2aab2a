package dev.weft.cypher.load;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.MorselSource;
import dev.weft.cypher.bound.Step;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.work.Cancellation;
import dev.weft.importer.csv.CsvFile;
import dev.weft.importer.csv.CsvScanner;

import org.jspecify.annotations.Nullable;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/// One thread's share of a file. A morsel is a chunk.
final class CsvSource implements MorselSource {
    private final CsvScanner scanner;
    private final String path;
    private final Step.LoadCsv step;
    private final Cancellation cancellation;
    private final Batch batch;
    private final @Nullable Batch incoming;

    private final int[] fields;
    private final int[] fieldSlots;
    private final Column[] fieldColumns;

    /// The keys of a whole row, each with its place, and their fields. Without a header, a row is a list.
    private final @Nullable Map<String, Integer> keys;

    private final int @Nullable [] keyFields;

    private final Column wholeRows;
    private final Column lineNumbers = new Column();
    private final Column paths = new Column();

    private final int fileNumber;
    private final int originSlot;
    private final Column origins = new Column();
    private final Supplier<Column> originFinder = this::findOrigins;
    private int size;

    /// Each row has the variables of `incoming`, which is one row, if there is any.
    CsvSource(CsvLoad load, int slots, @Nullable Batch incoming) {
        this.incoming = incoming;
        CsvFile file = load.file;
        path = load.text.location();
        step = load.step;
        cancellation = load.loading.cancellation();
        fileNumber = load.number;
        originSlot = load.origin.slot();
        batch = new Batch(slots);
        Map<String, Integer> columns = step.row() != null && step.syntax().header() ? file.columns() : null;
        keyFields = columns == null ? null : columns.values().stream().mapToInt(field -> field).toArray();
        keys = columns == null ? null : placesOf(columns.keySet());
        scanner = file.newScanner();
        fields = new int[step.fields().size()];
        fieldSlots = new int[fields.length];
        fieldColumns = scanner.lendColumns(fields.length + 1);
        wholeRows = fieldColumns[fields.length];
        for (int i = 0; i < fields.length; i++) {
            Step.CsvField field = step.fields().get(i);
            fields[i] = field.name() == null ? field.index() : file.columnOf(field.name());
            fieldSlots[i] = field.target().slot();
        }
    }

    @Override
    public long claim() {
        long chunk = scanner.claim();
        return chunk == CsvScanner.NONE ? NONE : chunk;
    }

    @Override
    public @Nullable Batch next() {
        cancellation.check();
        size = scanner.nextBatch();
        return size == 0 ? null : putColumns(incoming == null ? batch.reset(size) : batch.repeat(incoming, size));
    }

    @Override
    public void rewind() {
        scanner.dropChunk();
    }

    @Override
    public void close() {
        scanner.close();
    }

    /// Makes a chunk that has been reserved the morsel.
    void read(long chunk) {
        scanner.read(chunk);
    }

    private Batch putColumns(Batch out) {
        for (int i = 0; i < fields.length; i++) {
            scanner.read(fields[i], fieldColumns[i]);
            out.put(fieldSlots[i], fieldColumns[i]);
        }
        out.defer(originSlot, originFinder);
        if (step.row() != null) {
            out.put(step.row().slot(), readWholeRows(out.size()));
        }
        if (step.lineNumber() != null) {
            out.put(step.lineNumber().slot(), numberRows(out.size()));
        }
        if (step.file() != null) {
            if (paths.size() != out.size()) {
                paths.fill(path, out.size());
            }
            out.put(step.file().slot(), paths);
        }
        return out;
    }

    private Column findOrigins() {
        long[] words = origins.start(ColumnKind.INTEGER, size);
        for (int row = 0; row < size; row++) {
            words[row] = LoadedFiles.origin(fileNumber, scanner.positionOf(row));
        }
        return origins;
    }

    private Column numberRows(int rows) {
        long[] numbers = lineNumbers.start(ColumnKind.INTEGER, rows);
        for (int row = 0; row < rows; row++) {
            numbers[row] = scanner.recordNumber(row);
        }
        return lineNumbers;
    }

    private Column readWholeRows(int rows) {
        wholeRows.clear();
        scanner.readRows(keyFields, wholeRows.ownElements());
        wholeRows.nameElements(keys);
        int start = 0;
        for (int row = 0; row < rows; row++) {
            int length = keyFields == null ? scanner.width(row) : keyFields.length;
            wholeRows.appendList(start, length);
            start += length;
        }
        return wholeRows;
    }

    private static Map<String, Integer> placesOf(Set<String> keys) {
        Map<String, Integer> places = LinkedHashMap.newLinkedHashMap(keys.size());
        keys.forEach(key -> places.put(key, places.size()));
        return places;
    }
}

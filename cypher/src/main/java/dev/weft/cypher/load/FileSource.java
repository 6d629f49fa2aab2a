package dev.weft.cypher.load;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.batch.MorselSource;
import dev.weft.cypher.bound.Step;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.work.Cancellation;
import dev.weft.importer.rows.RowFile;
import dev.weft.importer.rows.RowKeys;
import dev.weft.importer.rows.RowScanner;

import org.jspecify.annotations.Nullable;

/// One thread's share of a file. A morsel is a chunk.
final class FileSource implements MorselSource {
    private final RowScanner scanner;
    private final String path;
    private final Step.LoadCsv step;
    private final Cancellation cancellation;
    private final FileLoad load;
    private final Batch batch;
    private final @Nullable Batch incoming;

    private final int[] fields;
    private final int[] fieldSlots;
    private final Column[] fieldColumns;

    /// Without a header, a whole row is a list.
    private final @Nullable RowKeys keys;

    private final Column wholeRows;
    private final Column lineNumbers = new Column();
    private final Column paths = new Column();

    private final int fileNumber;
    private final int originSlot;
    private final Column origins = new Column();
    private final Evaluator originFinder = _ -> findOrigins();
    private int size;

    /// Each row has the variables of `incoming`, which is one row, if there is any.
    FileSource(FileLoad load, int slots, @Nullable Batch incoming) {
        this.incoming = incoming;
        RowFile file = load.file;
        path = load.text.location();
        step = load.step;
        this.load = load;
        cancellation = load.loading.cancellation();
        fileNumber = load.number;
        originSlot = load.origin.slot();
        batch = new Batch(slots);
        keys = step.row() != null && step.syntax().header() ? new RowKeys(file) : null;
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
        return chunk == RowScanner.NONE ? NONE : chunk;
    }

    @Override
    public @Nullable Batch next() {
        cancellation.check();
        size = scanner.nextBatch();
        load.loading.progress().count(load, size);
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
            scanner.readWhole(keys, wholeRows);
            out.put(step.row().slot(), wholeRows);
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
}

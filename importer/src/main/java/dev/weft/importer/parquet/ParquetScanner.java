package dev.weft.importer.parquet;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.column.Column;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.ArrayMap;
import dev.weft.engine.value.MapKeys;
import dev.weft.importer.rows.RowKeys;
import dev.weft.importer.rows.RowScanner;

import org.jspecify.annotations.Nullable;

import java.time.DateTimeException;

/// Turns the chunks of a [ParquetFile] into batches.
final class ParquetScanner implements RowScanner {
    private final ParquetFile file;
    private final Leaves[] leaves;
    private ParquetFile.@Nullable Chunk chunk;

    /// Where in the chunk the batch starts, and where in the file.
    private int first;

    private long rowsBefore;
    private int size;

    /// For whole rows: the keys that they share, and a column for each.
    private @Nullable MapKeys wholeKeys;

    private Column[] values = {};

    ParquetScanner(ParquetFile file) {
        this.file = file;
        leaves = file.newLeaves();
    }

    @Override
    public long claim() {
        long number = file.reserve();
        return read(number) ? number : NONE;
    }

    @Override
    public boolean read(long number) {
        chunk = file.take(number);
        first = 0;
        size = 0;
        return chunk != null;
    }

    @Override
    public int nextBatch() {
        if (chunk == null) {
            return 0;
        }
        if (first + size == 0) {
            file.decode(chunk, leaves);
        }
        first += size;
        rowsBefore = chunk.rowsBefore() + first;
        size = Math.min(Column.BATCH_ROWS, chunk.rows() - first);
        return size;
    }

    @Override
    public void dropChunk() {
        chunk = null;
    }

    @Override
    public void read(int field, Column column) {
        Shape shape = file.shapes.get(field);
        if (shape == null) {
            column.fill(null, size);
            return;
        }

        try {
            shape.read(leaves, first, size, column);
        } catch (IllegalArgumentException | IndexOutOfBoundsException | DateTimeException failure) {
            throw locate(field, shape, failure);
        }
    }

    @Override
    public void readWhole(@Nullable RowKeys keys, Column column) {
        int[] fields = requireNonNull(keys).fields;
        if (wholeKeys == null) {
            wholeKeys = new MapKeys(keys.places.keySet());
            values = lendColumns(fields.length);
        }
        for (int place = 0; place < fields.length; place++) {
            read(fields[place], values[place]);
        }
        column.clear();
        for (int row = 0; row < size; row++) {
            @Nullable Object[] boxed = new Object[fields.length];
            for (int place = 0; place < fields.length; place++) {
                boxed[place] = values[place].get(row);
            }
            column.append(new ArrayMap(wholeKeys, boxed));
        }
    }

    @Override
    public long recordNumber(int row) {
        return rowsBefore + row + 1;
    }

    @Override
    public long positionOf(int row) {
        return recordNumber(row);
    }

    @Override
    public void close() {
        dropChunk();
    }

    /// Reads the batch again, a row at a time, to find the one whose value is not of its type.
    private WeftException locate(int field, Shape shape, RuntimeException failure) {
        int row = 0;
        try {
            for (Column one = new Column(); row < size - 1; row++) {
                shape.read(leaves, first + row, 1, one);
            }
        } catch (RuntimeException again) {
            failure.addSuppressed(again);
        }
        return new WeftException(
                ErrorCode.EXTERNAL_RESOURCE,
                "'%s', row %s: the column '%s' has a value that is not of its type: %s."
                        .formatted(
                                file.file.address(),
                                recordNumber(row),
                                file.names.names().get(field),
                                failure.getMessage()),
                null,
                failure);
    }
}

package dev.weft.importer.rows;

import dev.weft.engine.column.Column;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;

/// One thread's reader of a [RowFile]: it claims a chunk, and then steps through the chunk's batches of rows.
public interface RowScanner extends AutoCloseable {
    long NONE = -1;

    /// Takes the next chunk and returns its number, counting from 0 without gaps across all scanners, or [#NONE].
    long claim();

    /// Takes a chunk that [RowFile#reserve] has set aside. Returns false if the file ends before it.
    boolean read(long chunk);

    /// Moves to the chunk's next batch and returns how many rows it has: up to [Column#BATCH_ROWS], or 0 at the end. A
    /// failure to read the chunk is raised here.
    int nextBatch();

    /// Forgets what is left of the chunk.
    void dropChunk();

    /// Columns to [#read] into, which are of use until this is closed.
    default Column[] lendColumns(int count) {
        Column[] columns = new Column[count];
        Arrays.setAll(columns, _ -> new Column());
        return columns;
    }

    /// Makes `column` the batch's values of one field. It is valid until the next batch.
    void read(int field, Column column);

    /// Makes `column` the batch's whole rows: maps, or lists if there are no `keys`. It is valid until the next batch.
    void readWhole(@Nullable RowKeys keys, Column column);

    /// What `linenumber()` gives for a row of the batch. It need be right only for a file's sole scanner.
    long recordNumber(int row);

    /// Where a row of the batch is: a position of its text, or in a Parquet file its number.
    long positionOf(int row);

    /// Nothing that this has read may be used afterwards.
    @Override
    void close();
}

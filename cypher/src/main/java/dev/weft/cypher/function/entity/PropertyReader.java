package dev.weft.cypher.function.entity;

import dev.weft.cypher.batch.RowNumbers;
import dev.weft.cypher.function.temporal.TemporalColumns;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.MapRows;
import dev.weft.engine.graph.GraphReader;

import org.jspecify.annotations.Nullable;

/// [Properties#of] for a whole column. An instance belongs to one thread.
public final class PropertyReader {
    private static final int FEWEST_ROWS = 8;
    private static final int LEAST_ROWS_PER_RUN = 4;

    private record Read(@Nullable Object entity, String key, Object moment) {}

    private final GraphReader graph;
    private @Nullable MapRows maps;
    private @Nullable Runs runs;

    public PropertyReader(GraphReader graph) {
        this.graph = graph;
    }

    /// Returns false to leave the rows to the rule. Otherwise `out` may borrow from `targets` and from this, until the
    /// next call.
    public boolean tryRead(Column targets, String key, int rows, Column out) {
        if (targets.kind().isEntity()) {
            readEntities(targets, key, out);
            return true;
        }
        if (targets.kind() != ColumnKind.OBJECT) {
            return TemporalColumns.tryRead(targets, key, rows, out);
        }
        maps = maps == null ? new MapRows() : maps;
        boolean ofOneTable = rows > 0 && maps.open(targets, 0) == rows;
        if (ofOneTable) {
            maps.read(key, out);
        }
        return ofOneTable;
    }

    private void readEntities(Column entities, String key, Column out) {
        long[] words = entities.words();
        int middle = entities.size() / 2;
        if (entities.size() >= FEWEST_ROWS
                && (words[middle] == words[middle - 1] || words[middle] == words[middle + 1])) {
            runs = runs == null ? new Runs() : runs;
            if (runs.tryRead(entities, key, out)) {
                return;
            }
        }
        graph.readProperty(entities, key, out);
    }

    /// Reads once for each run of rows with the same entity, as they come after UNWIND or an expansion. A long list or
    /// text would otherwise be copied for every row of a batch.
    private final class Runs {
        private final Column firsts = new Column();
        private final Column values = new Column();
        private int[] firstRows = RowNumbers.none();
        private int[] runOfRow = RowNumbers.none();

        /// What `values` holds, if that is of one entity, whose run may go on in the next batch.
        private @Nullable Read lastRead;

        /// Returns false, having read nothing, if the runs are short.
        boolean tryRead(Column entities, String key, Column out) {
            int rows = entities.size();
            firstRows = RowNumbers.reserve(firstRows, rows);
            runOfRow = RowNumbers.reserve(runOfRow, rows);
            long[] words = entities.words();
            int count = 0;
            for (int row = 0; row < rows; row++) {
                firstRows[count] = row;
                count +=
                        row == 0 || words[row] != words[row - 1] || entities.isNull(row) != entities.isNull(row - 1)
                                ? 1
                                : 0;
                runOfRow[row] = count - 1;
            }
            if (count * LEAST_ROWS_PER_RUN > rows) {
                return false;
            }
            Object moment = count == 1 ? graph.moment() : null;
            Read read = moment == null ? null : new Read(entities.get(0), key, moment);
            if (read == null || !read.equals(lastRead)) {
                lastRead = null;
                firsts.gather(entities, firstRows, count);
                graph.readProperty(firsts, key, values);
                lastRead = read;
            }
            out.gather(values, runOfRow, rows);
            return true;
        }
    }
}

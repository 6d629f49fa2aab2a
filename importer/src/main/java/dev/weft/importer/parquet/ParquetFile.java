package dev.weft.importer.parquet;

import dev.hardwood.HardwoodContext;
import dev.hardwood.InputFile;
import dev.hardwood.metadata.RowGroup;
import dev.hardwood.reader.ColumnReader;
import dev.hardwood.reader.ColumnReaders;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.schema.ColumnProjection;
import dev.hardwood.schema.ColumnSchema;
import dev.hardwood.schema.SchemaNode;
import dev.weft.engine.error.WeftException;
import dev.weft.importer.rows.ColumnNames;
import dev.weft.importer.rows.Notice;
import dev.weft.importer.rows.RowFile;
import dev.weft.importer.rows.RowScanner;
import dev.weft.importer.source.TextFile;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Level;
import java.util.logging.Logger;

/// An open Parquet file with its schema read. A field is the place of a column in the schema.
public final class ParquetFile implements RowFile {
    /// Hardwood reports its choice of algorithms on standard error. A logger keeps its level only while it is held.
    private static final Logger HARDWOOD_LOG = Logger.getLogger("dev.hardwood");

    static {
        HARDWOOD_LOG.setLevel(Level.WARNING);
    }

    /// Its threads are daemons, and start only when there is a page to decode.
    private static final HardwoodContext DECODERS = HardwoodContext.create();

    /// Handing a chunk from thread to thread costs the same at any size, but several are in memory at once.
    private static final int CHUNK_VALUES = 1 << 16;

    private static final int MOST_CHUNK_ROWS = 1 << 14;
    private static final int FEWEST_CHUNK_ROWS = 1 << 10;
    private static final int CHUNKS_WORTH_SHARING = 4;

    /// Some rows, or the failure to read them. `leaves` has those that are read, by their place in the schema.
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Chunk(long rowsBefore, int rows, Leaves[] leaves, @Nullable WeftException failure) {}

    final TextFile file;
    final ColumnNames names;

    /// Of the fields that are read.
    final Map<Integer, Shape> shapes = new HashMap<>();

    private final InputFile input;
    private final ParquetFileReader reader;
    private final long rowCount;
    private final int chunkRows;
    private final Map<String, Integer> wantedColumns;
    private final List<Notice> notices = new ArrayList<>();
    private final Map<Long, Chunk> reserved = new ConcurrentHashMap<>();
    private @Nullable ColumnReaders columnReaders;
    private long chunks;
    private long rowsReserved;
    private volatile boolean finished;

    private ParquetFile(TextFile file, InputFile input, Collection<String> wanted, boolean whole) throws IOException {
        this.file = file;
        this.input = input;
        reader = ParquetFileReader.open(input, DECODERS);
        List<SchemaNode> nodes = reader.getFileSchema().getRootNode().children();
        List<String> all = new ArrayList<>();
        for (SchemaNode node : nodes) {
            all.add(node.name());
        }
        names = new ColumnNames(all, "the schema", file::unreadable);
        if (!wanted.isEmpty() && names.countFound(wanted) == 0) {
            throw names.lacks(wanted);
        }
        wantedColumns = names.bind(wanted, file.address(), notices);
        for (int field = 0; field < nodes.size(); field++) {
            if (wantedColumns.containsValue(field) || (whole && !all.get(field).isEmpty())) {
                shapes.put(field, shapeOf(nodes.get(field)));
            }
        }
        rowCount = countRows();
        finished = rowCount == 0;
        chunkRows =
                Math.clamp(
                        Integer.highestOneBit(CHUNK_VALUES / Math.max(1, shapes.size())),
                        FEWEST_CHUNK_ROWS,
                        MOST_CHUNK_ROWS);
    }

    /// Opens a file for the `wanted` columns, or for all if `whole`. No others are decoded.
    public static RowFile open(TextFile file, Collection<String> wanted, boolean whole) {
        try {
            return new ParquetFile(file, Ranges.of(file), wanted, whole);
        } catch (WeftException known) {
            throw known;
        } catch (IOException | RuntimeException | StackOverflowError failure) {
            throw damaged(file, "", failure);
        }
    }

    @Override
    public boolean isLarge() {
        return rowCount >= (long) CHUNKS_WORTH_SHARING * chunkRows;
    }

    @Override
    public boolean hasMore() {
        return !finished;
    }

    @Override
    public synchronized long reserve() {
        if (!finished) {
            Chunk chunk = decode();
            reserved.put(chunks, chunk);
            rowsReserved += chunk.rows();
            finished = chunk.failure() != null || rowsReserved == rowCount;
        }
        return chunks++;
    }

    @Override
    public int columnOf(String name) {
        return wantedColumns.getOrDefault(name, ABSENT);
    }

    @Override
    public Map<String, Integer> columns() {
        return names.columns();
    }

    @Override
    public RowScanner newScanner() {
        return new ParquetScanner(this);
    }

    @Override
    public OptionalLong rowCount() {
        return OptionalLong.of(rowCount);
    }

    @Override
    public List<Notice> notices() {
        return notices;
    }

    @Override
    public synchronized void close() {
        finished = true;
        try (reader) {
            if (columnReaders != null) {
                columnReaders.close();
            }
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    /// Null if the file ends before that chunk.
    @Nullable Chunk take(long number) {
        return reserved.remove(number);
    }

    private Shape shapeOf(SchemaNode node) {
        try {
            return Shape.of(node);
        } catch (UnsupportedOperationException refusal) {
            throw file.unreadable(
                    "the column '%s' %s Read the other columns by name.".formatted(node.name(), refusal.getMessage()));
        }
    }

    private long countRows() {
        long rows = 0;
        for (RowGroup group : reader.getFileMetaData().rowGroups()) {
            rows += group.numRows();
        }
        if (rows < 0 || rows != reader.getFileMetaData().numRows()) {
            throw new IllegalStateException("its row groups do not add up to its rows");
        }
        return rows;
    }

    private Chunk decode() {
        int rows = (int) Math.min(chunkRows, rowCount - rowsReserved);
        Leaves[] leaves = new Leaves[reader.getFileSchema().getColumnCount()];
        try {
            if (!shapes.isEmpty()) {
                decode(rows, leaves);
            }
            return new Chunk(rowsReserved, rows, leaves, null);
        } catch (IOException | RuntimeException failure) {
            String where = rowsReserved == 0 ? "" : " after row " + rowsReserved;
            return new Chunk(rowsReserved, 0, leaves, damaged(file, where, failure));
        }
    }

    private void decode(int rows, Leaves[] leaves) throws IOException {
        if (columnReaders == null) {
            ColumnProjection projection = projection();
            checkPages(projection);
            columnReaders =
                    reader.buildColumnReaders(projection).batchSize((int) Math.min(chunkRows, rowCount)).build();
        }
        if (!columnReaders.nextBatch() || columnReaders.getRecordCount() != rows) {
            throw new IllegalStateException("its pages do not have the rows that its footer counts");
        }
        for (int i = 0; i < columnReaders.getColumnCount(); i++) {
            ColumnReader leaf = columnReaders.getColumnReader(i);
            leaves[leaf.getColumnSchema().columnIndex()] = new Leaves(leaf);
        }
    }

    private void checkPages(ColumnProjection projection) throws IOException {
        for (ColumnSchema leaf : reader.getFileSchema().getColumns()) {
            if (projection.projectsAll()
                    || projection.getProjectedColumnNames().contains(leaf.fieldPath().topLevelName())) {
                for (RowGroup group : reader.getFileMetaData().rowGroups()) {
                    SnappyPages.check(input, group.columns().get(leaf.columnIndex()));
                }
            }
        }
    }

    /// Hardwood chooses columns by name, and takes a dot for a step into a struct. So some can be had only with all.
    private ColumnProjection projection() {
        List<String> chosen = new ArrayList<>();
        for (int field : shapes.keySet()) {
            String name = names.names().get(field);
            if (name.isEmpty() || name.contains(".")) {
                return ColumnProjection.all();
            }
            chosen.add(name);
        }
        return ColumnProjection.columns(chosen.toArray(new String[0]));
    }

    private static WeftException damaged(TextFile file, String where, Throwable failure) {
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        String detail =
                Objects.requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName())
                        .replace("[" + Ranges.NAME + "] ", "");
        return file.unreadable(
                "it can't be read as Parquet%s: %s. If it is damaged or cut short, copy it again."
                        .formatted(where, detail));
    }
}

package dev.weft.importer.parquet;

import dev.hardwood.metadata.FileMetaData;
import dev.hardwood.metadata.RowGroup;
import dev.hardwood.schema.FileSchema;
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
import java.util.function.IntFunction;

/// An open Parquet file with its schema read. A field is the place of a column in the schema.
public final class ParquetFile implements RowFile {
    /// A chunk's values should stay in a core's cache while it makes batches of them.
    private static final int CHUNK_VALUES = 1 << 16;

    private static final int MOST_CHUNK_ROWS = 1 << 14;
    private static final int FEWEST_CHUNK_ROWS = 1 << 10;

    /// Rows with long texts come fewer at a time.
    private static final long MOST_CHUNK_BYTES = 16 << 20;

    private static final int CHUNKS_WORTH_SHARING = 4;

    /// Some rows, with the spans of each cursor, or the failure to find them.
    record Chunk(long rowsBefore, int rows, List<List<LeafCursor.Span>> spans, @Nullable WeftException failure) {}

    final TextFile file;
    final ColumnNames names;

    /// Of the fields that are read.
    final Map<Integer, Shape> shapes = new HashMap<>();

    private final List<LeafCursor> cursors = new ArrayList<>();
    private final int leafCount;
    private final long rowCount;
    private final int chunkRows;
    private final Map<String, Integer> wantedColumns;
    private final List<Notice> notices = new ArrayList<>();
    private final Map<Long, Chunk> reserved = new ConcurrentHashMap<>();
    private long chunks;
    private long rowsReserved;
    private volatile boolean finished;

    private ParquetFile(TextFile file, Ranges input, Collection<String> wanted, boolean whole) throws IOException {
        this.file = file;
        FileMetaData footer = input.readFooter();
        FileSchema schema = FileSchema.fromSchemaElements(footer.schema());
        leafCount = schema.getColumnCount();
        List<SchemaNode> nodes = schema.getRootNode().children();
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
                addCursors(
                        nodes.get(field),
                        leaf -> new LeafCursor(input, schema, schema.getColumn(leaf), footer.rowGroups()));
            }
        }
        rowCount = countRows(footer, input);
        finished = rowCount == 0;
        chunkRows = chunkRows(footer);
    }

    /// Opens a file for the `wanted` columns, or for all if `whole`. No others are decoded.
    public static RowFile open(TextFile file, Collection<String> wanted, boolean whole) {
        try {
            return new ParquetFile(file, Ranges.of(file), wanted, whole);

        } catch (IOException | RuntimeException | StackOverflowError failure) {
            throw damaged(file, 0, failure);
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
            Chunk chunk = cut();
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
    public void close() {
        finished = true;
    }

    /// Room for a chunk's values of the leaves that are read, by their place in the schema.
    Leaves[] newLeaves() {
        Leaves[] leaves = new Leaves[leafCount];
        cursors.forEach(cursor -> leaves[cursor.leaf.columnIndex()] = new Leaves(cursor));
        return leaves;
    }

    /// Threads do this side by side.
    void decode(Chunk chunk, Leaves[] leaves) {
        WeftException failure = chunk.failure();
        if (failure != null) {
            throw failure;
        }
        try {
            for (int i = 0; i < cursors.size(); i++) {
                leaves[cursors.get(i).leaf.columnIndex()].fill(chunk.spans().get(i), chunk.rows());
            }
        } catch (IOException | RuntimeException e) {
            throw damaged(file, chunk.rowsBefore(), e);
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

    private void addCursors(SchemaNode node, IntFunction<LeafCursor> ofLeaf) {
        switch (node) {
            case SchemaNode.PrimitiveNode leaf -> cursors.add(ofLeaf.apply(leaf.columnIndex()));
            case SchemaNode.GroupNode group -> group.children().forEach(child -> addCursors(child, ofLeaf));
        }
    }

    private static long countRows(FileMetaData footer, Ranges input) throws IOException {
        if (footer.rowGroups().isEmpty() && input.hasPages()) {
            throw new IOException("its footer lists none of its pages");
        }
        long rows = 0;
        for (RowGroup group : footer.rowGroups()) {
            rows += group.numRows();
        }
        if (rows < 0 || rows != footer.numRows()) {
            throw new IOException("its row groups do not add up to its rows");
        }
        return rows;
    }

    private int chunkRows(FileMetaData footer) {
        double bytes = 1;
        for (RowGroup group : footer.rowGroups()) {
            for (LeafCursor cursor : cursors) {
                bytes += group.columns().get(cursor.leaf.columnIndex()).metaData().totalUncompressedSize();
            }
        }
        int usual =
                Math.clamp(
                        Integer.highestOneBit(CHUNK_VALUES / Math.max(1, cursors.size())),
                        FEWEST_CHUNK_ROWS,
                        MOST_CHUNK_ROWS);
        return Math.clamp((long) (rowCount * (MOST_CHUNK_BYTES / bytes)), 1, usual);
    }

    private Chunk cut() {
        int rows = (int) Math.min(chunkRows, rowCount - rowsReserved);
        List<List<LeafCursor.Span>> spans = new ArrayList<>(cursors.size());
        try {
            for (LeafCursor cursor : cursors) {
                spans.add(cursor.take(rows));
            }
            return new Chunk(rowsReserved, rows, spans, null);
        } catch (IOException | RuntimeException failure) {
            return new Chunk(rowsReserved, 0, List.of(), damaged(file, rowsReserved, failure));
        }
    }

    private static WeftException damaged(TextFile file, long rowsBefore, Throwable failure) {
        if (failure instanceof WeftException known) {
            return known;
        }
        String where = rowsBefore == 0 ? "" : " after row " + rowsBefore;
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        String detail = Objects.requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
        return file.unreadable(
                "it can't be read as Parquet%s: %s. If it is damaged or cut short, copy it again."
                        .formatted(where, detail));
    }
}

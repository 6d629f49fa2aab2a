package dev.weft.importer.parquet;

import static java.util.Objects.requireNonNull;

import dev.hardwood.internal.metadata.PageHeader;
import dev.hardwood.internal.reader.NestedLevelComputer;
import dev.hardwood.metadata.ColumnChunk;
import dev.hardwood.metadata.ColumnMetaData;
import dev.hardwood.metadata.RowGroup;
import dev.hardwood.schema.ColumnSchema;
import dev.hardwood.schema.FileSchema;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/// Steps through the pages of one leaf of the schema, from row group to row group.
final class LeafCursor {
    /// Some of a page's values.
    record Span(StoredPage page, int from, int count) {}

    /// A value has a word, two levels and an integer while it is decoded.
    private static final int VALUE_BYTES = Long.BYTES + 3 * Integer.BYTES;

    /// A page is held by its codec and by its values, while the page before it may still be in use.
    private static final int COPIES_OF_A_PAGE = 3;

    final ColumnSchema leaf;
    final NestedLevelComputer.Layers layers;
    final Ranges file;

    /// The arrays of pages that have been read to their ends.
    final Queue<Values> spares = new ConcurrentLinkedQueue<>();

    private final Iterator<RowGroup> groups;

    private @Nullable ColumnMetaData column;
    private long offset;
    private long end;
    private long valuesLeft;
    private @Nullable StoredPage dictionary;
    private @Nullable StoredPage page;
    private int taken;
    private long charged;

    LeafCursor(Ranges file, FileSchema schema, ColumnSchema leaf, List<RowGroup> groups) {
        this.file = file;
        this.leaf = leaf;
        this.groups = groups.iterator();
        layers = NestedLevelComputer.computeLayers(schema.getRootNode(), leaf.columnIndex());
    }

    /// The values of the next rows. Those in lists have to be decoded now, as only that tells where a row ends.
    List<Span> take(int rows) throws IOException {
        List<Span> spans = new ArrayList<>();
        boolean repeated = leaf.maxRepetitionLevel() > 0;
        int wanted = rows;
        while ((wanted > 0 || repeated) && hasValues()) {
            StoredPage current = requireNonNull(page);
            int from = taken;
            if (repeated) {
                int[] levels = current.values().repetitions;
                while (taken < current.valueCount() && (wanted > 0 || levels[taken] > 0)) {
                    wanted -= levels[taken++] == 0 ? 1 : 0;
                }
            } else {
                taken += Math.min(wanted, current.valueCount() - from);
                wanted -= taken - from;
            }
            if (taken == from) {
                break;
            }
            spans.add(new Span(current, from, taken - from));
        }
        if (wanted > 0) {
            throw new IOException("its pages do not have the rows that its footer counts");
        }
        return spans;
    }

    /// Moves on until it is at a page with values left, if there is one.
    private boolean hasValues() throws IOException {
        while (page == null || taken == page.valueCount()) {
            if (valuesLeft > 0) {
                readHeader();
            } else if (groups.hasNext()) {
                enter(groups.next());
            } else {
                return false;
            }
        }
        return true;
    }

    private void enter(RowGroup group) throws IOException {
        ColumnChunk chunk = group.columns().get(leaf.columnIndex());
        column = chunk.metaData();
        offset = chunk.chunkStartOffset();
        end = offset + column.totalCompressedSize();
        valuesLeft = column.numValues();
        dictionary = null;
        if (column.type() != leaf.type() || (leaf.maxRepetitionLevel() == 0 && valuesLeft != group.numRows())) {
            throw new IOException("a column does not match its row group");
        }
    }

    private void readHeader() throws IOException {
        page = new StoredPage(this, requireNonNull(column).codec(), offset, end, dictionary);
        taken = 0;
        offset += page.length;
        valuesLeft -= page.valueCount();
        if (page.valueCount() < 0 || valuesLeft < 0) {
            throw new IOException("a page has more values than its column");
        }
        if (page.header.type() == PageHeader.PageType.DICTIONARY_PAGE) {
            dictionary = page;
        }
        chargeFor(page);
    }

    /// The arrays for a page are made as large as its header says, and a few bytes may truly unpack to that much. They
    /// pass from page to page, so the largest counts.
    private void chargeFor(StoredPage next) {
        long bytes =
                (long) COPIES_OF_A_PAGE * next.header.uncompressedPageSize() + (long) VALUE_BYTES * next.entryCount();
        if (bytes > charged) {
            file.charge(bytes - charged);
            charged = bytes;
        }
    }
}

package dev.weft.importer.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.engine.bytes.Bytes;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.Slice;
import dev.weft.importer.rows.RowKeys;
import dev.weft.importer.rows.RowScanner;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/// One thread's reader of a [CsvFile]: it claims a chunk, and then steps through the chunk's batches of rows.
///
/// A fault is raised only after every row before it has been handed over.
public final class CsvScanner implements RowScanner {
    private final Layout layout;
    private final Splitter splitter;
    private final OddRows odd;
    private final ScanBuffers buffers = ScanBuffers.take();
    private final Chunk chunk = buffers.chunk;
    private final Marks marks = buffers.marks;
    private final PlainRecords plain;
    private final QuotedRecords quoted;
    private final RowRules rules;

    /// The text that NULLIF names, padded.
    private final byte @Nullable [] nullText;

    private Records records;
    private boolean hasRecords;
    private long recordsBeforeBatch;
    private long recordsRead;

    /// After a batch has been sifted, the place that each remaining row had in it.
    private int[] survivors = {};

    private boolean sifted;
    private boolean closed;

    CsvScanner(Layout layout, Splitter splitter, OddRows odd) {
        this.layout = layout;
        this.splitter = splitter;
        this.odd = odd;
        plain = new PlainRecords(layout.dialect(), buffers);
        quoted = new QuotedRecords(layout.dialect(), buffers);
        rules = new RowRules(layout, chunk);
        records = plain;
        recordsRead = layout.recordsBefore();
        String nullIf = layout.options().nullIf();
        nullText = nullIf == null ? null : nullIf.concat(" ".repeat(Bytes.PADDING)).getBytes(UTF_8);
    }

    @Override
    public long claim() {
        long number = splitter.hasMore() ? splitter.reserve() : NONE;
        dropChunk();
        return number != NONE && read(number) ? number : NONE;
    }

    @Override
    public boolean read(long number) {
        hasRecords = splitter.fill(number, chunk);
        if (!hasRecords) {
            dropChunk();
            return false;
        }
        validate();
        records = marks.find(chunk, layout.dialect()) ? plain : quoted;
        records.open(chunk, marks);
        return true;
    }

    @Override
    public int nextBatch() {
        return nextBatch(Column.BATCH_ROWS);
    }

    @Override
    public void dropChunk() {
        hasRecords = false;
        if (!closed) {
            chunk.failure = null;
        }
    }

    @Override
    public Column[] lendColumns(int count) {
        return buffers.columns(count);
    }

    /// Hands the buffers to some later scanner. Nothing that this has read may be used afterwards.
    @Override
    public void close() {
        if (!closed) {
            dropChunk();
            closed = true;
            buffers.quotedBounds = quoted.bounds;
            buffers.release();
        }
    }

    /// Makes `column` the batch's text for one field, counting from 0. It is valid until the next [#claim].
    @Override
    public void read(int field, Column column) {
        long[] slices = column.startText(chunk.bytes, records.size);
        boolean anyEmpty = records.slice(field, slices);
        // In plain records, a quoted field is not empty until its quotes are removed.
        boolean inBulk = records.equals(plain) && !layout.options().exact();
        if (anyEmpty && inBulk) {
            column.setNullsOfEmptyTexts();
        }
        records.removeQuotes(slices);
        for (int row = 0; ((anyEmpty && !inBulk) || nullText != null) && row < records.size; row++) {
            if (field >= records.widths[row] || isNull(slices[row])) {
                column.setNull(row);
            }
        }
    }

    /// Makes `column` the text of some fields of each row, row after row. With no `fields`, those are all that it has.
    private void readRows(int @Nullable [] fields, Column column) {
        int total = 0;
        for (int row = 0; row < records.size; row++) {
            total += fields == null ? width(row) : fields.length;
        }
        long[] slices = column.startText(chunk.bytes, total);
        int at = 0;
        for (int row = 0; row < records.size; row++) {
            for (int i = 0; i < (fields == null ? width(row) : fields.length); i++, at++) {
                int field = fields == null ? i : fields[i];
                slices[at] = field < width(row) ? slice(row, field) : 0;
                if (field >= width(row) || isNull(slices[at])) {
                    column.setNull(at);
                }
            }
        }
    }

    @Override
    public void readWhole(@Nullable RowKeys keys, Column column) {
        column.clear();
        readRows(keys == null ? null : keys.fields, column.ownElements());
        column.nameElements(keys == null ? null : keys.places);
        int start = 0;
        for (int row = 0; row < records.size; row++) {
            int length = keys == null ? width(row) : keys.fields.length;
            column.appendList(start, length);
            start += length;
        }
    }

    /// How many fields a row of the batch has.
    public int width(int row) {
        return records.widths[row];
    }

    /// One field of one row, boxed.
    public @Nullable String text(int row, int field) {
        if (field >= records.widths[row]) {
            return null;
        }
        long text = slice(row, field);
        return isNull(text) ? null : new String(chunk.bytes, Slice.start(text), Slice.length(text), UTF_8);
    }

    /// The fields of a row of the batch, with the empty text for a null.
    public List<String> cells(int row) {
        List<String> cells = new ArrayList<>();
        for (int field = 0; field < width(row); field++) {
            cells.add(Objects.requireNonNullElse(text(row, field), ""));
        }
        return cells;
    }

    /// A row's place among the file's records, from 1 and counting the header.
    @Override
    public long recordNumber(int row) {
        return recordsBeforeBatch + 1 + (sifted ? survivors[row] : row);
    }

    int nextBatch(int mostRows) {
        while (hasRecords && records.read(mostRows)) {
            recordsBeforeBatch = recordsRead;
            recordsRead += records.size;
            sifted = !rules.isRegular(records);
            if (sifted) {
                sift();
            }
            if (records.size > 0) {
                return records.size;
            }
        }
        hasRecords = false;
        if (chunk.failure != null) {
            throw chunk.failure;
        }
        return 0;
    }

    @Override
    public long positionOf(int row) {
        return chunk.positionOf(records.start(row, 0));
    }

    /// Passes over the first records, good or bad, or all if there are fewer. Returns the offset of what follows.
    long passOver(int count) {
        long offset = layout.offset();
        while (recordsRead < count) {
            if (hasRecords && records.read((int) Math.min(count - recordsRead, Column.BATCH_ROWS))) {
                if (records.size > 0 && width(records.size - 1) == Records.UNCLOSED_QUOTE) {
                    throw rules.faultOf(records, records.size - 1);
                }
                recordsRead += records.size;
                offset = offsetAfterBatch();
            } else if (chunk.failure != null) {
                throw chunk.failure;
            } else if (claim() == NONE) {
                break;
            }
        }
        return offset;
    }

    long offsetAfterBatch() {
        // The line break that ends the batch may be one that the file lacks, so the offset is its own, not the next.
        return chunk.offsetOf(records.position() - 1);
    }

    private long slice(int row, int field) {
        return records.withoutQuotes(records.slice(row, field));
    }

    private boolean isNull(long text) {
        int start = Slice.start(text);
        int length = Slice.length(text);
        if (nullText != null
                && length == nullText.length - Bytes.PADDING
                && Bytes.equal(chunk.bytes, start, nullText, 0, length)) {
            return true;
        }
        return length == 0 && !layout.options().exact() && chunk.bytes[start] != layout.dialect().quote;
    }

    private void validate() {
        int invalid = Utf8.firstInvalid(chunk.bytes, chunk.start, chunk.end);
        if (invalid < chunk.end) {
            int lastQuote = ByteSearch.last(chunk.bytes, chunk.start, invalid, layout.dialect().quote);
            chunk.failFrom(
                    RecordBoundary.last(chunk.bytes, chunk.start, invalid, lastQuote, layout.dialect()),
                    Faults.badEncoding(layout.file(), chunk.positionOf(invalid)));
        }
    }

    /// Takes out of the batch the rows that are skipped, and everything from the first faulty one on.
    private void sift() {
        if (survivors.length < records.size) {
            survivors = new int[records.firsts.length];
        }
        int kept = 0;
        for (int row = 0; row < records.size && hasRecords; row++) {
            RowRules.Verdict verdict = rules.judge(records, row);
            if (verdict == RowRules.Verdict.BLANK) {
                odd.blank.add(positionOf(row));
            }
            switch (verdict) {
                case GOOD, BLANK -> {
                    survivors[kept] = row;
                    records.move(row, kept++);
                }
                case SKIPPED -> odd.skipped.add(positionOf(row));
                case FAULTY -> {
                    chunk.failure = rules.faultOf(records, row);
                    hasRecords = false;
                }
            }
        }
        records.size = kept;
    }
}

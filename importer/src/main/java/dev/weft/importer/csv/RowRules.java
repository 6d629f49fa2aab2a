package dev.weft.importer.csv;

import dev.weft.engine.column.Slice;
import dev.weft.engine.error.WeftException;
import dev.weft.importer.parse.Padding;

/// Judges the records of a chunk by their file's [Layout].
final class RowRules {
    enum Verdict {
        GOOD,
        /// It is kept, as Neo4j keeps it, but has only separators or only spaces, as an empty row of a spreadsheet
        /// does.
        BLANK,
        /// It is malformed, and IGNORE BAD passes over it.
        SKIPPED,
        FAULTY
    }

    private final Layout layout;
    private final Chunk chunk;

    /// Without a header, or under one of a single column, nothing tells an empty row from a row of nulls.
    private final boolean findsBlanks;

    RowRules(Layout layout, Chunk chunk) {
        this.layout = layout;
        this.chunk = chunk;
        findsBlanks = layout.width() > 1;
    }

    /// Whether all of a batch is [Verdict#GOOD], as far as that is quick to tell.
    boolean isRegular(Records records) {
        int width = layout.width();
        if (width == Layout.ANY_WIDTH) {
            return records.narrowest > 0;
        }
        return records.narrowest == width
                && records.widest == width
                && !(findsBlanks && records.hasNoLongerThan(width, separatorBytes(width)));
    }

    Verdict judge(Records records, int row) {
        int width = records.widths[row];
        if (fits(records, row, width)) {
            return findsBlanks && isBlank(records, row, width) ? Verdict.BLANK : Verdict.GOOD;
        }
        return layout.options().ignoreBad() && width != Records.UNCLOSED_QUOTE ? Verdict.SKIPPED : Verdict.FAULTY;
    }

    WeftException faultOf(Records records, int row) {
        int start = records.start(row, 0);
        return switch (records.widths[row]) {
            case Records.UNCLOSED_QUOTE -> Faults.unclosedQuote(layout.file(), chunk, layout.dialect(), start - 1);
            case Records.TEXT_AFTER_QUOTE ->
                    Faults.textAfterQuote(layout.file(), chunk, layout.dialect(), start - 1, records.end(row, 0));
            default -> Faults.wrongWidth(layout.file(), chunk.positionOf(start), records.widths[row], layout.width());
        };
    }

    private boolean isBlank(Records records, int row, int width) {
        int start = records.start(row, 0);
        if (start > chunk.start && chunk.bytes[start - 1] == layout.dialect().quote) {
            return false;
        }
        int length = records.end(row, width - 1) - start;
        return width > 1
                ? length == separatorBytes(width)
                : Slice.length(Padding.trim(chunk.bytes, Slice.of(start, length))) == 0;
    }

    private int separatorBytes(int width) {
        return (width - 1) * layout.dialect().delimiter.length;
    }

    private boolean fits(Records records, int row, int width) {
        CsvOptions options = layout.options();
        if (width < 0 || layout.width() == Layout.ANY_WIDTH || width == layout.width()) {
            return width > 0;
        }
        if (width < layout.width()) {
            return !options.exact();
        }
        return options.ignoreExtra() || (!options.exact() && isSurplusEmpty(records, row, width));
    }

    private boolean isSurplusEmpty(Records records, int row, int width) {
        int field = layout.width();
        while (field < width && Slice.length(records.withoutQuotes(records.slice(row, field))) == 0) {
            field++;
        }
        return field == width;
    }
}

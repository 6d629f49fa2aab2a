package dev.weft.importer.csv;

import dev.weft.importer.rows.Notice;
import dev.weft.importer.source.TextFile;

import org.jspecify.annotations.Nullable;

/// The rows that IGNORE BAD left out, counted across threads.
final class SkippedRows {
    private long count;
    private long firstPosition = Long.MAX_VALUE;

    synchronized void add(long position) {
        count++;
        firstPosition = Math.min(firstPosition, position);
    }

    synchronized @Nullable Notice notice(TextFile file) {
        if (count == 0) {
            return null;
        }
        String rows = count == 1 ? "1 malformed row, on" : count + " malformed rows, the first on";
        return new Notice(
                Notice.Kind.ROWS_SKIPPED,
                "'%s': IGNORE BAD skipped %s line %s.".formatted(file.address(), rows, file.lineAt(firstPosition)));
    }
}

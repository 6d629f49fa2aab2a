package dev.weft.importer.csv;

import dev.weft.importer.rows.Notice;
import dev.weft.importer.source.TextFile;

import java.util.List;

/// The rows that the user should hear of, counted across threads.
final class OddRows {
    /// Of one kind of row.
    static final class Count {
        private long rows;
        private long firstPosition = Long.MAX_VALUE;

        synchronized void add(long position) {
            rows++;
            firstPosition = Math.min(firstPosition, position);
        }

        /// `sentence` has a place for a phrase such as "2 blank rows, the first on line 7".
        private synchronized void report(
                TextFile file, Notice.Kind kind, String adjective, String sentence, List<Notice> notices) {
            if (rows > 0) {
                String phrase = rows + " " + adjective + (rows == 1 ? " row" : " rows");
                if (file.isUnchanged()) {
                    phrase += (rows == 1 ? ", on line " : ", the first on line ") + file.lineAt(firstPosition);
                }
                notices.add(Notice.of(kind, file.address(), sentence.formatted(phrase)));
            }
        }
    }

    final Count skipped = new Count();
    final Count blank = new Count();

    void report(TextFile file, List<Notice> notices) {
        skipped.report(file, Notice.Kind.ROWS_SKIPPED, "malformed", "IGNORE BAD skipped %s.", notices);
        blank.report(
                file,
                Notice.Kind.BLANK_ROWS,
                "blank",
                "it has %s. A line of only separators or spaces is a row, which WITH row WHERE can leave out.",
                notices);
    }
}

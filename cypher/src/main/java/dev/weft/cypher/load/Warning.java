package dev.weft.cypher.load;

import dev.weft.api.Notification;
import dev.weft.importer.rows.Notice;

/// The kinds of notification that LOAD CSV gives.
enum Warning {
    HEADER_ADAPTED("HeaderAdapted", "The header is not as the query expects."),
    COLUMN_ABSENT("ColumnAbsent", "The file lacks a column."),
    ROWS_SKIPPED("RowsSkipped", "Malformed rows were skipped."),
    BLANK_ROWS("BlankRows", "The file has rows without a value."),
    ROWS_UNMATCHED("RowsUnmatched", "MATCH found nothing for some rows."),
    CONVERSION_FAILED("ConversionFailed", "Text that is no number became null.");

    private static final String PREFIX = "Weft.ClientNotification.LoadCsv.";
    private static final String GQL_WARNING = "01N42";
    private static final String GQL_INFORMATION = "03N42";

    private final String code;
    private final String title;

    Warning(String code, String title) {
        this.code = code;
        this.title = title;
    }

    static Notification of(Notice notice) {
        Warning warning =
                switch (notice.kind()) {
                    case HEADER_ADAPTED -> HEADER_ADAPTED;
                    case COLUMN_ABSENT -> COLUMN_ABSENT;
                    case ROWS_SKIPPED -> ROWS_SKIPPED;
                    case BLANK_ROWS -> BLANK_ROWS;
                };
        return warning.saying(notice.description());
    }

    Notification saying(String description) {
        boolean harmless = this == HEADER_ADAPTED;
        return new Notification(
                PREFIX + code,
                harmless ? GQL_INFORMATION : GQL_WARNING,
                harmless ? Notification.Severity.INFORMATION : Notification.Severity.WARNING,
                "GENERIC",
                title,
                description);
    }
}

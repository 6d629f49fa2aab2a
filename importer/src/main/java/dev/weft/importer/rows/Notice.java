package dev.weft.importer.rows;

/// Something that reading a file took for granted or left out, which its user should hear of.
public record Notice(Kind kind, String description) {
    public enum Kind {
        /// The header was found under another separator, below a title or spelled differently.
        HEADER_ADAPTED,
        COLUMN_ABSENT,
        ROWS_SKIPPED,
        BLANK_ROWS
    }

    public static Notice of(Kind kind, String address, String text) {
        return new Notice(kind, "'" + address + "': " + text);
    }
}

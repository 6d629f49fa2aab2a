package dev.weft.importer.csv;

import dev.weft.importer.rows.ColumnNames;

import java.util.List;

/// A record read as the names of columns.
///
/// @param position where the record starts
/// @param rows the layout of what follows it
record Header(List<String> fields, long position, Layout rows) {
    ColumnNames names() {
        return new ColumnNames(fields, "the header", problem -> rows.file().malformed(position, problem));
    }
}

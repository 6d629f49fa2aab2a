package dev.weft.importer.survey;

import org.jspecify.annotations.Nullable;

/// A value that shows something about its column.
///
/// @param position of its row, for [dev.weft.importer.source.TextFile#lineAt]
public record Witness(long position, String text) {
    static @Nullable Witness earlier(@Nullable Witness a, @Nullable Witness b) {
        return a == null || (b != null && b.position < a.position) ? b : a;
    }

    static @Nullable Witness later(@Nullable Witness a, @Nullable Witness b) {
        return a == null || (b != null && b.position > a.position) ? b : a;
    }
}

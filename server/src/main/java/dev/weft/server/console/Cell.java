package dev.weft.server.console;

import dev.weft.server.output.CellText;

import org.jspecify.annotations.Nullable;

/// A value as the page shows it.
///
/// @param kind `null`, `number`, `text` or `other`
/// @param cut whether the value goes on beyond the text
/// @param id of the node or relationship that it is
record Cell(String kind, String text, boolean cut, @Nullable String id) {
    private static final int LONGEST_NAME = 200;

    /// Makes cells, which get shorter once they have had a million characters together.
    static final class Maker {
        private static final int LONGEST = 10_000;
        private static final int SHORTEST = 50;

        /// What a cell adds to an answer besides its text.
        private static final int OVERHEAD = 10;

        private long left = 1_000_000;

        boolean isSpent() {
            return left <= 0;
        }

        Cell of(@Nullable Object value) {
            return of(value, LONGEST);
        }

        /// For a value that the page also gets in another form.
        Cell brief(@Nullable Object value) {
            return of(value, LONGEST_NAME);
        }

        private Cell of(@Nullable Object value, int longest) {
            int limit = Math.clamp(left, SHORTEST, longest);
            String whole = CellText.of(value, limit);
            String text = start(whole, limit);
            left -= text.length() + OVERHEAD;
            String kind =
                    switch (value) {
                        case null -> "null";
                        case Number _ -> "number";
                        case String _ -> "text";
                        default -> "other";
                    };
            return new Cell(kind, text, text.length() < whole.length(), Drawing.idOf(value));
        }
    }

    /// For a name, or other text that is only ever long by mistake.
    static String shorten(String text) {
        return shorten(text, LONGEST_NAME);
    }

    static String shorten(String text, int limit) {
        return text.length() <= limit ? text : start(text, limit) + "…";
    }

    private static String start(String text, int limit) {
        if (text.length() <= limit) {
            return text;
        }
        return text.substring(0, Character.isHighSurrogate(text.charAt(limit - 1)) ? limit - 1 : limit);
    }
}

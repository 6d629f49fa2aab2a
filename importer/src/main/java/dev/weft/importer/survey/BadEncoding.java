package dev.weft.importer.survey;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.ValueText;

import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/// Finds the column in which a file stops being UTF-8, by reading it again with every byte as a character.
public final class BadEncoding {
    /// The encoding that takes any bytes.
    public static final String AS_BYTES = "ISO-8859-1";

    private BadEncoding() {}

    public static boolean caused(WeftException failure) {
        return failure.getCause() instanceof CharacterCodingException;
    }

    /// `table` has been opened [#AS_BYTES]. Returns `failure` if the fault is in none of its rows.
    public static WeftException explain(TextTable table, WeftException failure) {
        try (RowCursor rows = new RowCursor(table)) {
            while (rows.next()) {
                List<String> cells = rows.cells();
                for (int column = 0; column < Math.min(cells.size(), table.headings().size()); column++) {
                    if (!isUtf8(cells.get(column))) {
                        return table.file()
                                .malformed(
                                        rows.position(),
                                        "the text of the column %s is not valid UTF-8. Name the file's encoding, as in --encoding windows-1252."
                                                .formatted(ValueText.brief(table.headings().get(column))));
                    }
                }
            }
        }
        return failure;
    }

    private static boolean isUtf8(String bytes) {
        byte[] raw = bytes.getBytes(StandardCharsets.ISO_8859_1);
        return Arrays.equals(raw, new String(raw, UTF_8).getBytes(UTF_8));
    }
}

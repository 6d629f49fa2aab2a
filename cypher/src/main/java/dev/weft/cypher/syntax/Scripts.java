package dev.weft.cypher.syntax;

import java.util.List;

public final class Scripts {
    /// A statement, and where it begins.
    ///
    /// @param start how many code points of the script come before it
    /// @param line from 1
    public record Piece(int start, int line, String text) {}

    private Scripts() {}

    /// The statements of a script, without the semicolons, spaces and comments between them.
    ///
    /// A quote or comment that is never closed takes the rest of the script into its statement, which will not parse.
    public static List<String> split(String script) {
        return pieces(script).stream().map(Piece::text).toList();
    }

    /// Like [#split], with the place of each.
    public static List<Piece> pieces(String script) {
        var splitter = new ScriptSplitter();
        List<Piece> pieces = splitter.add(script);
        pieces.addAll(splitter.finish());
        return pieces;
    }
}

package dev.weft.cypher.syntax;

import dev.weft.cypher.syntax.Scripts.Piece;

import java.util.ArrayList;
import java.util.List;

/// Finds the statements of a script that arrives a line at a time, and holds only the unfinished one.
///
/// A statement ends at a semicolon. One that begins with a colon is a shell's command, and also ends with its line.
public final class ScriptSplitter {
    private static final String COMMENT = "/*";

    private final StringBuilder pending = new StringBuilder();

    /// How much of `pending` is left without its last spaces and comments.
    private int kept;

    /// The quote or comment that is open. Put before the next line, it lets each line be lexed once, by itself.
    private String opener = "";

    private int lines;
    private int codePoints;
    private int firstLine;
    private int firstCodePoint;

    /// Takes whole lines, and gives the statements that end in them.
    public List<Piece> add(String text) {
        List<Piece> ended = new ArrayList<>();
        for (int start = 0; start < text.length(); ) {
            int lineBreak = text.indexOf('\n', start);
            int end = lineBreak < 0 ? text.length() : lineBreak + 1;
            addLine(text.substring(start, end), ended);
            start = end;
        }
        return ended;
    }

    /// The last statement, if it has no semicolon.
    public List<Piece> finish() {
        List<Piece> ended = new ArrayList<>();
        kept = opener.isEmpty() ? kept : pending.length();
        end(ended);
        return ended;
    }

    /// What the unfinished statement lacks: a quote, the end of a comment or a semicolon. Empty if there is none.
    public String missing() {
        if (opener.isEmpty()) {
            return kept == 0 ? "" : ";";
        }
        return opener.equals(COMMENT) ? "*/" : opener;
    }

    private void addLine(String line, List<Piece> ended) {
        lines++;
        String text = opener + line;
        int carried = opener.length();
        int copied = carried;
        int counted = carried;
        opener = "";
        for (Lexeme lexeme : Lexeme.scan(text)) {
            if (lexeme.is(";")) {
                end(ended);
                continue;
            }
            if (kept == 0 && lexeme.start() >= carried) {
                pending.setLength(0);
                codePoints += text.codePointCount(counted, lexeme.start());
                counted = lexeme.start();
                copied = lexeme.start();
                firstCodePoint = codePoints;
                firstLine = lines;
            }
            pending.append(text, copied, lexeme.end());
            copied = lexeme.end();
            if (lexeme.kind() == Lexeme.Kind.UNCLOSED) {
                opener = lexeme.text().startsWith(COMMENT) ? COMMENT : lexeme.text().substring(0, 1);
            }
            kept = opener.equals(COMMENT) ? kept : pending.length();
        }
        codePoints += text.codePointCount(counted, text.length());
        if (kept > 0 && pending.charAt(0) == ':') {
            end(ended);
            opener = opener.equals(COMMENT) ? COMMENT : "";
        } else if (kept > 0) {
            pending.append(text, copied, text.length());
        }
    }

    private void end(List<Piece> ended) {
        if (kept > 0) {
            ended.add(new Piece(firstCodePoint, firstLine, pending.substring(0, kept)));
        }
        pending.setLength(0);
        kept = 0;
    }
}
